/* The commands of this build. CMake writes commands.inc. */
#include "cli/cli.h"

#define COMMAND(name) extern const ty_command ty_command_##name;
#define LEFT_OUT(name, needs)
#include "commands.inc"
#undef COMMAND
#undef LEFT_OUT

static const ty_command *const commands[] = {
#define COMMAND(name) &ty_command_##name,
#define LEFT_OUT(name, needs)
#include "commands.inc"
#undef COMMAND
#undef LEFT_OUT
    NULL};

/* The commands whose libraries were missing when this was built. */
static const struct {
    const char *name, *needs;
} left_out[] = {
#define COMMAND(name)
#define LEFT_OUT(name, needs) {#name, needs},
#include "commands.inc"
#undef COMMAND
#undef LEFT_OUT
    {"", ""}};

const ty_command *ty_command_at(int index) {
    return index >= 0 && index < TY_COUNT(commands) ? commands[index] : NULL;
}

bool ty_left_out_at(int index, const char **name, const char **needs) {
    if (index < 0 || index >= TY_COUNT(left_out) || !left_out[index].name[0])
        return false;
    *name = left_out[index].name;
    *needs = left_out[index].needs;
    return true;
}

const ty_command *ty_find_command(const char *name, ty_error *error) {
    const char *names[TY_COUNT(commands)] = {0};
    for (int i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    const int index = ty_span_find(ty_span_of(name), names);
    if (index >= 0)
        return commands[index];
    if (ty_find_game(name, NULL))
        ty_reject(error, 0, "\"%s\" is a game, not a command; try \"tileyard play %s\"", name,
                  name);
    else
        ty_reject_unknown(error, 0, "command", ty_span_of(name), names);
    for (int i = 0; left_out[i].name[0]; i++)
        if (strcmp(name, left_out[i].name) == 0)
            ty_fail(error,
                    "this build has no \"%s\": it needs %s. Run \"make setup\", and build again",
                    name, left_out[i].needs);
    return NULL;
}
