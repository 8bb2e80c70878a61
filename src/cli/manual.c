/* The man page and the shells' completions. */
#include "cli/cli.h"

static void add_roff(ty_text *out, const char *text) {
    for (const char *c = text; c && *c; c++) {
        if ((c == text || c[-1] == '\n') && (*c == '.' || *c == '\''))
            ty_text_add(out, "\\&");
        if (*c == '\\' || *c == '-' || *c == '\'')
            ty_text_add(out, *c == '-' ? "\\-" : *c == '\\' ? "\\e" : "\\(aq");
        else
            ty_text_add_char(out, *c);
    }
}

static void add_roff_line(ty_text *out, const char *before, const char *text, const char *after) {
    ty_text_add(out, before);
    add_roff(out, text);
    ty_text_add(out, after);
}

static void write_man_command(const ty_command *command, ty_text *out) {
    ty_text_printf(out, ".SS \"tileyard %s", command->name);
    add_roff_line(out, " ", command->operands, "\"\n");
    add_roff_line(out, "", command->summary, "\n");
    if (command->details)
        add_roff_line(out, ".PP\n", command->details, "\n");
    for (int i = 0; ty_command_flag(command, i); i++) {
        const ty_flag *flag = ty_command_flag(command, i);
        add_roff_line(out, ".TP\n\\fB", flag->name, "\\fR");
        add_roff_line(out, " \\fI", flag->value, "\\fR\n");
        add_roff_line(out, "", flag->help, "\n");
    }
    add_roff_line(out, ".PP\n.EX\n", command->example, "\n.EE\n");
}

static void write_man(ty_text *out) {
    ty_text_printf(out, ".TH TILEYARD 6 \"\" \"Tileyard %s\" Games\n", ty_version());
    ty_text_add(
        out,
        ".SH NAME\ntileyard \\- classic course games on one deterministic engine\n"
        ".SH SYNOPSIS\n.B tileyard\n[\\fICOMMAND\\fR ...]\n"
        ".SH DESCRIPTION\nWith no command it opens the menu: in a window, else in the terminal.\n"
        "\\fIGAME\\fR is one of these.\n");
    for (int i = 0; ty_game_at(i); i++) {
        ty_text_printf(out, ".TP\n.B %s\n", ty_game_at(i)->name);
        add_roff_line(out, "", ty_game_at(i)->title, ".\n");
        add_roff_line(out, "", ty_game_at(i)->summary, "\n");
    }
    ty_text_add(out, ".SH COMMANDS\n");
    for (int i = 0; ty_command_at(i); i++)
        write_man_command(ty_command_at(i), out);
    ty_text_add(out, ".SH FILES\nSettings, saves and your own levels are in folders named "
                     "\\fBtileyard\\fR under\n"
                     "$XDG_CONFIG_HOME, $XDG_STATE_HOME and $XDG_DATA_HOME.\n"
                     ".SH \"EXIT STATUS\"\n0 when done, whoever won; 1 if it failed; 2 for bad "
                     "input or usage.\n");
}

static void add_command_names(ty_text *out) {
    for (int i = 0; ty_command_at(i); i++)
        ty_text_printf(out, "%s ", ty_command_at(i)->name);
    ty_text_add(out, "help --help --version");
}

/* Not every game has every bot, so these are the names of the one with the most. */
static void add_bot_names(ty_text *out) {
    int named = 0;
    for (int i = 0; ty_game_at(i); i++)
        for (; ty_strategy_at(ty_game_at(i), named); named++)
            ty_text_printf(out, " %s", ty_strategy_at(ty_game_at(i), named)->name);
}

/* The fixed words in a usage text such as "window|terminal" or "GAME BOT [BOT]". */
static void add_words_for(const char *usage, ty_text *out) {
    for (int i = 0; strstr(usage, "GAME") && ty_game_at(i); i++)
        ty_text_printf(out, " %s", ty_game_at(i)->name);
    if (strstr(usage, "BOT"))
        add_bot_names(out);
    while (*usage) {
        const size_t length = strcspn(usage, " |[]");
        if (length > 0 && strspn(usage, "abcdefghijklmnopqrstuvwxyz") == length)
            ty_text_printf(out, " %.*s", (int)length, usage);
        usage += length > 0 ? length : 1;
    }
}

/* A shell `case` that sets `offers` from "$verb $before", in words that bash and zsh share. */
static void write_offers(ty_text *out) {
    ty_text_add(out, "    case \"$verb $before\" in\n");
    for (int i = 0; ty_command_at(i); i++) {
        const ty_command *command = ty_command_at(i);
        ty_text flags = {0};
        for (int j = 0; ty_command_flag(command, j); j++) {
            const ty_flag *flag = ty_command_flag(command, j);
            ty_text_printf(&flags, " %s", flag->name);
            if (!flag->value)
                continue;
            ty_text_printf(out, "    '%s %s') offers='", command->name, flag->name);
            add_words_for(flag->value, out);
            ty_text_add(out, "' ;;\n");
        }
        ty_text_printf(out, "    '%s '*) flags='--help%s' offers='", command->name,
                       ty_text_string(&flags));
        add_words_for(command->operands ? command->operands : "", out);
        ty_text_add(out, "' ;;\n");
        ty_text_free(&flags);
    }
    ty_text_add(out, "    ' '* | 'help help') offers='");
    add_command_names(out);
    ty_text_add(out,
                "' ;;\n    esac\n    case \"$word\" in -*) offers=\"$offers $flags\" ;; esac\n");
}

static void write_bash(ty_text *out) {
    ty_text_add(out, "_tileyard() {\n    local word=$2 before=$3 verb= offers= flags=\n"
                     "    ((COMP_CWORD > 1)) && verb=${COMP_WORDS[1]}\n");
    write_offers(out);
    ty_text_add(out, "    mapfile -t COMPREPLY < <(compgen -W \"$offers\" -- \"$word\")\n"
                     "}\ncomplete -o default -F _tileyard tileyard\n");
}

static void write_zsh(ty_text *out) {
    ty_text_add(out,
                "#compdef tileyard\n_tileyard() {\n"
                "    local word=$words[CURRENT] before=$words[CURRENT-1] verb= offers= flags=\n"
                "    ((CURRENT > 2)) && verb=$words[2]\n");
    write_offers(out);
    ty_text_add(out, "    compadd -- ${=offers} || _files\n}\n_tileyard \"$@\"\n");
}

bool ty_write_manual(const char *kind, ty_text *out) {
    if (strcmp(kind, "--man") == 0)
        write_man(out);
    else if (strcmp(kind, "--bash") == 0)
        write_bash(out);
    else if (strcmp(kind, "--zsh") == 0)
        write_zsh(out);
    else
        return false;
    return true;
}
