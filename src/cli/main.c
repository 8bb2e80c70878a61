/* The program's entry: finds the command, reads its arguments and runs it. */
#include "cli/arguments.h"
#include "cli/help.h"
#include "system/files.h"

static int print(ty_text *text) {
    ty_error error;
    const bool ok = ty_cli_print(text, &error);
    ty_text_free(text);
    return ok ? TY_OK : ty_cli_report(&error);
}

static int run_command(const ty_command *command, int count, char **words) {
    ty_arguments arguments = {0};
    ty_text text = {0};
    ty_error error;
    int code = TY_OK;
    if (ty_wants_help(count, words)) {
        ty_write_help(command == &ty_command_menu ? NULL : command, &text);
        code = print(&text);
    } else if (ty_arguments_parse(&arguments, command, count, words, &error)) {
        code = command->run(&arguments);
    } else {
        code = ty_cli_report(&error);
    }
    ty_arguments_free(&arguments);
    return code;
}

/* "help COMMAND", and the pages that are made from the same tables when installing. */
static int run_help(int count, char **words) {
    ty_text text = {0};
    ty_error error;
    if (count == 0) {
        ty_write_help(NULL, &text);
    } else if (!ty_write_manual(words[0], &text)) {
        const ty_command *command = ty_find_command(words[0], &error);
        if (!command)
            return ty_cli_report(&error);
        ty_write_help(command, &text);
    }
    return print(&text);
}

int main(int argc, char **argv) {
    ty_prepare_standard_streams();
    const char *first = argc > 1 ? argv[1] : "-";
    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        ty_text text = {0};
        ty_text_printf(&text, "tileyard %s\n", ty_version());
        return print(&text);
    }
    if (first[0] == '-')
        return run_command(&ty_command_menu, ty_max(0, argc - 1), argv + 1);
    if (strcmp(first, "help") == 0)
        return run_help(argc - 2, argv + 2);
    ty_error error;
    const ty_command *command = ty_find_command(first, &error);
    return command ? run_command(command, argc - 2, argv + 2) : ty_cli_report(&error);
}
