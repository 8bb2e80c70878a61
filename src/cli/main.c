/* The program's entry: finds the command, reads its arguments and runs it. */
#include "cli/cli.h"
#include "system/clock.h"
#include "system/files.h"

static bool run_command(const ty_command *command, int count, char **words, ty_cli_result *result,
                        ty_error *error) {
    if (ty_wants_help(count, words)) {
        ty_write_help(command == &ty_command_menu ? NULL : command, &result->out);
        return true;
    }
    ty_arguments arguments;
    const bool ok = ty_arguments_parse(&arguments, command, count, words, error) &&
                    command->run(&arguments, result, error);
    ty_arguments_free(&arguments);
    return ok;
}

/* "help COMMAND", and the pages that are made from the same tables when installing. */
static bool run_help(const char *topic, ty_text *out, ty_error *error) {
    if (topic && ty_write_manual(topic, out))
        return true;
    const ty_command *command = topic ? ty_find_command(topic, error) : NULL;
    ty_write_help(command, out);
    return !topic || command;
}

static bool run(int argc, char **argv, ty_cli_result *result, ty_error *error) {
    const char *first = argc > 1 ? argv[1] : "-";
    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        ty_text_printf(&result->out, "tileyard %s\n", ty_version());
        return true;
    }
    if (first[0] == '-')
        return run_command(&ty_command_menu, ty_max(0, argc - 1), argv + 1, result, error);
    if (strcmp(first, "help") == 0)
        return run_help(argv[2], &result->out, error);
    const ty_command *command = ty_find_command(first, error);
    return command && run_command(command, argc - 2, argv + 2, result, error);
}

int main(int argc, char **argv) {
    ty_prepare_standard_streams();
    ty_cli_result result = {0};
    ty_error error = {0};
    const bool ok = run(argc, argv, &result, &error) && ty_cli_print(&result.out, &error);
    ty_text_free(&result.out);
    if (ok)
        return ty_interrupted() ? TY_EXIT_INTERRUPTED : result.code;
    const bool was_stopped = ty_interrupted() && result.if_interrupted;
    if (was_stopped)
        ty_fail(&error, "%s", result.if_interrupted);
    if (error.message[0])
        ty_cli_report(&error);
    return was_stopped                  ? TY_EXIT_INTERRUPTED
           : error.kind == TY_BAD_INPUT ? TY_BAD_INPUT
                                        : TY_FAILED;
}
