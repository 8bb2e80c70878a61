/* --help, made from the commands' tables. */
#include "cli/cli.h"

enum { PAGE_WIDTH = 80, HELP_COLUMN = 26 };

static int column_of(const ty_text *text) {
    const char *string = ty_text_string(text), *line = strrchr(string, '\n');
    return (int)strlen(line ? line + 1 : string);
}

/* Continues the current line, with later ones indented. */
static void write_wrapped(ty_span words, int indent, ty_text *out) {
    for (bool first = true; words.length > 0; first = false) {
        const ty_span word = ty_span_word(&words);
        if (!first && column_of(out) + 1 + (int)word.length > PAGE_WIDTH)
            ty_text_printf(out, "\n%*s", indent, "");
        else if (!first)
            ty_text_add_char(out, ' ');
        ty_text_add_bytes(out, word.data, word.length);
    }
    ty_text_add_char(out, '\n');
}

static void write_row(const char *name, const char *value, const char *help, ty_text *out) {
    ty_text_printf(out, "  %s%s%s", name, value ? " " : "", value ? value : "");
    if (column_of(out) > HELP_COLUMN - 2)
        ty_text_add_char(out, '\n');
    ty_text_printf(out, "%*s", HELP_COLUMN - column_of(out), "");
    write_wrapped(ty_span_of(help), HELP_COLUMN, out);
}

static void write_overview(ty_text *out) {
    ty_text_add(out, "Tileyard: classic course games on one deterministic engine.\n\n"
                     "Usage: tileyard [--ui window|terminal|browser]    opens the menu\n"
                     "       tileyard COMMAND ...\n\nGames:\n");
    for (int i = 0; ty_game_at(i); i++)
        write_row(ty_game_at(i)->name, NULL, ty_game_at(i)->title, out);
    ty_text_add(out, "\nCommands, each with an example:\n");
    for (int i = 0; ty_command_at(i); i++) {
        const ty_command *command = ty_command_at(i);
        write_row(command->name, command->operands, command->summary, out);
        ty_text_printf(out, "      $ %.*s\n", (int)strcspn(command->example, "\n"),
                       command->example);
    }
    ty_text_add(out,
                "\n\"tileyard COMMAND --help\" has a command's flags; --version has the version.\n"
                "Exit codes: 0 done, whoever won; 1 it failed; 2 bad input or usage.\n");
}

static void write_command(const ty_command *command, ty_text *out) {
    ty_text_printf(out, "Usage: tileyard %s%s%s%s\n\n", command->name, command->operands ? " " : "",
                   command->operands ? command->operands : "",
                   ty_command_flag(command, 0) ? " [FLAGS]" : "");
    write_wrapped(ty_span_of(command->summary), 0, out);
    ty_span rest = command->details ? ty_span_trim(ty_span_of(command->details)) : (ty_span){0},
            line;
    ty_text_add(out, rest.data ? "\n" : "");
    while (ty_span_split(&rest, '\n', &line)) {
        if (line.length > PAGE_WIDTH)
            write_wrapped(line, 0, out);
        else
            ty_text_printf(out, "%.*s\n", (int)line.length, line.data);
    }
    for (int i = 0; ty_command_flag(command, i); i++) {
        const ty_flag *flag = ty_command_flag(command, i);
        ty_text_add(out, i == 0 ? "\nFlags:\n" : "");
        write_row(flag->name, flag->value, flag->help, out);
    }
    ty_text_add(out, "\nExample:\n");
    for (rest = ty_span_trim(ty_span_of(command->example)); ty_span_split(&rest, '\n', &line);)
        ty_text_printf(out, "  %.*s\n", (int)line.length, line.data);
}

void ty_write_help(const ty_command *command, ty_text *out) {
    if (command)
        write_command(command, out);
    else
        write_overview(out);
}
