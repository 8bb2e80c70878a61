/* Checks each file that a command will write, before the command starts on its work. */
#include "cli/cli.h"

#include <stdio.h>

#include "system/files.h"

static bool reject_clash(const char *path, const char *writer, const char *other, ty_error *error) {
    ty_reject(error, 0, "%s would replace this file, which is also %s; choose another name", writer,
              other);
    return ty_error_in_file(error, path);
}

/* A value may be a file, or hold one: "red1=bot.py", "python3 bot.py" and "a.level,b.level". */
static bool mentions(const char *value, const char *path) {
    bool found = ty_is_plain_file(value) && ty_same_file(value, path);
    for (const char *rest = value; !found && *rest; rest += *rest != '\0') {
        const size_t length = strcspn(rest, "=, '\"");
        char *word = ty_span_duplicate((ty_span){rest, length});
        found = word && ty_is_plain_file(word) && ty_same_file(word, path);
        free(word);
        rest += length;
    }
    return found;
}

static bool names_file(const ty_flag *flag, const char *value, const char *path) {
    static const char *const always_paths[] = {"FILE", "DIR", NULL};
    if (!flag->value)
        return false;
    if (ty_span_find(ty_span_of(flag->value), always_paths) >= 0)
        return ty_same_file(strcmp(value, "-") == 0 ? "/dev/stdin" : value, path);
    return (strstr(flag->value, "FILE") || strstr(flag->value, "BOT") ||
            strstr(flag->value, "LIST")) &&
           mentions(value, path);
}

static bool check_other_files(const ty_arguments *arguments, const char *flag, const char *path,
                              ty_error *error) {
    const char *usage = arguments->command->operands;
    const int first_file = usage && strncmp(usage, "GAME", strlen("GAME")) == 0;
    for (int i = first_file; i < arguments->count; i++) {
        const char *operand = arguments->operands[i];
        if (mentions(strcmp(operand, "-") == 0 ? "/dev/stdin" : operand, path))
            return reject_clash(path, flag, "one that the command reads", error);
    }
    const ty_flag *other;
    for (int i = 0; (other = ty_command_flag(arguments->command, i)); i++) {
        char role[TY_NAME_SIZE * 2];
        snprintf(role, sizeof role, "given to %s", other->name);
        for (const char *const *value = ty_flag_values(arguments, other->name); *value; value++)
            if (strcmp(other->name, flag) != 0 && names_file(other, *value, path))
                return reject_clash(path, flag, role, error);
    }
    return !ty_same_file("/dev/stdout", path) ||
           reject_clash(path, flag, "where standard output goes", error);
}

bool ty_cli_check_file(const ty_arguments *arguments, const char *flag, const char *path,
                       const ty_file_kind *kind, ty_error *error) {
    return ty_is_stream(path) || (check_other_files(arguments, flag, path, error) &&
                                  ty_check_replaceable(path, kind, error));
}

bool ty_cli_check_output(const ty_arguments *arguments, const char *flag, const ty_file_kind *kind,
                         ty_error *error) {
    const char *path = ty_flag_value(arguments, flag);
    return !path || ty_is_stream(path) ||
           (ty_cli_check_file(arguments, flag, path, kind, error) &&
            ty_check_writable(path, error));
}

bool ty_cli_check_folder(const char *path, const char *purpose, ty_error *error) {
    return !ty_path_exists(path) || ty_is_folder(path) ||
           ty_reject(error, 0, "%s is a file; name a folder %s", path, purpose);
}

bool ty_cli_write(const char *path, ty_text *text, ty_error *error) {
    if (!path || strcmp(path, "-") == 0)
        return ty_cli_print(text, error);
    if (text->failed)
        return ty_out_of_memory(error);
    const bool ok = ty_file_write(path, text->data, text->length, error);
    ty_text_clear(text);
    return ok;
}

bool ty_cli_record(const ty_arguments *arguments, const ty_match *match, ty_error *error) {
    const char *path = ty_flag_value(arguments, "--record");
    if (!path)
        return true;
    ty_text text = {0};
    ty_replay_write(match, &text);
    const bool ok = ty_cli_write(path, &text, error);
    ty_text_free(&text);
    return ok;
}
