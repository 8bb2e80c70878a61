/* --help, made from the commands' tables. */
#include "base/paragraph.h"
#include "cli/cli.h"

static void write_row(const char *name, const char *value, const char *help, ty_text *out) {
    static const char indent[] = "                          ";
    ty_text label = {0};
    ty_text_printf(&label, "  %s%s%s  ", name, value ? " " : "", value ? value : "");
    if (label.length > strlen(indent)) {
        ty_text_printf(out, "%.*s\n", (int)label.length - 2, label.data);
        ty_text_clear(&label);
    }
    ty_text_add(&label, indent + label.length);
    ty_add_wrapped(out, ty_text_string(&label), indent, ty_span_of(help));
    ty_text_free(&label);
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
    ty_add_wrapped(out, "", "", ty_span_of(command->summary));
    ty_span rest = command->details ? ty_span_trim(ty_span_of(command->details)) : (ty_span){0},
            line;
    ty_text_add(out, rest.data ? "\n" : "");
    while (ty_span_split(&rest, '\n', &line)) {
        if (line.length > TY_PAGE_COLUMNS)
            ty_add_wrapped(out, "", "", line);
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
