/* Reading a command line against a command's table. */
#include "cli/cli.h"

#include "system/encoding.h"

enum { MOST_FLAGS = 48 };

static const ty_flag game_flags[] = {
    {"--level", "NAME|FILE", "the level; \"list\" has their names"},
    {"--seed", "N", "the seed; without it a fresh one is drawn and reported"},
    {"--set", "KEY=VALUE", "overrides an option of the level", true},
    {"--legend", "SPEC", "how to read another program's grid, as in wall=X,floor=space"},
    TY_ENCODING_FLAG,
};

const ty_flag *ty_command_flag(const ty_command *command, int index) {
    for (const ty_flag *flag = command->flags; flag && flag->name; flag++)
        if (index-- == 0)
            return flag;
    return command->starts_game && index < TY_COUNT(game_flags) ? &game_flags[index] : NULL;
}

bool ty_wants_help(int count, char **words) {
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0)
            return true;
    return false;
}

/* The flag's place among the command's, or -1 with the reason. */
static int find_flag(const ty_command *command, ty_span name, ty_error *error) {
    const char *names[MOST_FLAGS + 2] = {0};
    int count = 0;
    for (const ty_flag *flag; count < MOST_FLAGS && (flag = ty_command_flag(command, count));) {
        if (ty_span_equals(name, flag->name))
            return count;
        names[count++] = flag->name;
    }
    names[count] = "--help";
    if (error)
        ty_reject_unknown(error, 0, "flag", name, names);
    return -1;
}

/* Takes "--flag", "--flag VALUE" or "--flag=VALUE", and moves `next` past it. */
static bool take_flag(ty_arguments *arguments, int count, char **words, int *next,
                      ty_error *error) {
    const char *word = words[(*next)++];
    const char *equals = strchr(word, '=');
    const int index = find_flag(arguments->command, (ty_span){word, strcspn(word, "=")}, error);
    if (index < 0)
        return false;
    const ty_flag *flag = ty_command_flag(arguments->command, index);
    if (equals && !flag->value)
        return ty_reject(error, 0, "%s takes no value", flag->name);
    const char *value = equals ? equals + 1 : NULL;
    if (flag->value && !equals && *next < count && strncmp(words[*next], "--", 2) != 0)
        value = words[(*next)++];
    if (flag->value && (!value || !value[0]))
        return ty_reject(error, 0, "%s needs a value, as in %s %s", flag->name, flag->name,
                         flag->value);
    if (flag->value && !flag->repeats && ty_flag_given(arguments, flag->name))
        return ty_reject(error, 0, "%s is repeated; give it once", flag->name);
    const char **end = arguments->values + index * arguments->room;
    while (*end)
        end++;
    *end = value ? value : "";
    return true;
}

static bool check_operands(const ty_arguments *arguments, ty_error *error) {
    const ty_command *command = arguments->command;
    const char *operands = command->operands ? command->operands : "";
    if (arguments->count < command->min_operands)
        return ty_reject(
            error, 0,
            "something is missing; write \"tileyard %s %s\", or add --help for an example",
            command->name, operands);
    if (arguments->count > command->max_operands)
        return ty_reject(
            error, 0,
            "\"%.60s\" is one word too many; write \"tileyard %s%s%s\", and any flags after it",
            arguments->operands[command->max_operands],
            command->name[0] ? command->name : "COMMAND", operands[0] ? " " : "", operands);
    return true;
}

bool ty_arguments_parse(ty_arguments *arguments, const ty_command *command, int count, char **words,
                        ty_error *error) {
    const size_t room = (size_t)count + 1;
    *arguments = (ty_arguments){command, 0, calloc(room, sizeof(const char *)),
                                calloc(MOST_FLAGS * room, sizeof(const char *)), room};
    if (!arguments->operands || !arguments->values)
        return ty_out_of_memory(error);
    bool flags_ended = false;
    for (int next = 0; next < count;) {
        const char *word = words[next];
        /* It is most likely a shell variable that was never set, and as a folder it would be /. */
        if (!word[0])
            return ty_reject(error, 0, "an argument is empty; give it a value, or leave it out");
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->count++] = words[next++];
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            next++;
        } else if (!take_flag(arguments, count, words, &next, error)) {
            return false;
        }
    }
    const char *encoding = ty_flag_value(arguments, "--encoding");
    return check_operands(arguments, error) && (!encoding || ty_encoding_check(encoding, error));
}

void ty_arguments_free(ty_arguments *arguments) {
    free(arguments->operands);

    free(arguments->values);
}

const char *const *ty_flag_values(const ty_arguments *arguments, const char *name) {
    static const char *const none[] = {NULL};
    const int index = find_flag(arguments->command, ty_span_of(name), NULL);
    return index < 0 ? none : arguments->values + index * arguments->room;
}

const char *ty_flag_value(const ty_arguments *arguments, const char *name) {
    return ty_flag_values(arguments, name)[0];
}

bool ty_flag_given(const ty_arguments *arguments, const char *name) {
    return ty_flag_value(arguments, name) != NULL;
}

bool ty_flag_int(const ty_arguments *arguments, const char *name, int low, int high, int *value,
                 ty_error *error) {
    const char *text = ty_flag_value(arguments, name);
    const ty_option range = {.key = name, .low = low, .high = high};
    return !text || ty_option_parse(&range, ty_span_of(text), value, error);
}
