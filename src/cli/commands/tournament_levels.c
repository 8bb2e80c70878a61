#include "cli/commands/tournament_levels.h"

#include <stdlib.h>

#include "system/files.h"

static bool has_room(const ty_level_set *set, ty_error *error) {
    return set->count < TY_MAX_TOURNAMENT_LEVELS ||
           ty_reject(error, 0, "a tournament has at most %d levels", TY_MAX_TOURNAMENT_LEVELS);
}

static bool keep(ty_level_set *set, ty_level *level) {
    if (level)
        set->levels[set->count++] = level;
    return level != NULL;
}

static bool add_named(ty_level_set *set, ty_level_request request, const char *name,
                      ty_error *error) {
    request.name = name;
    return has_room(set, error) && keep(set, ty_load_level(&request, error));
}

static bool add_shipped(ty_level_set *set, const ty_level_request *request, ty_error *error) {
    ty_shipped_level shipped;
    for (int i = 0; ty_shipped_at(request->game, i, &shipped); i++)
        if (!has_room(set, error) ||
            !keep(set, ty_shipped_load(request->game, shipped.name, request->overrides, error)))
            return false;
    return true;
}

static bool add_folder(ty_level_set *set, const ty_level_request *request, const char *folder,
                       ty_error *error) {
    ty_text names = {0};
    const int before = set->count;
    bool ok = ty_folder_list(folder, &names, error);
    for (ty_span rest = ty_span_of(ty_text_string(&names)), part;
         ok && ty_span_split(&rest, '\n', &part);) {
        char name[TY_FILE_NAME_SIZE];
        ty_span_copy(part, name, sizeof name);
        if (ty_span_is(ty_span_of(ty_path_ending(name)), ".level"))
            ok = add_named(set, *request, ty_path_join(folder, name).text, error);
    }
    ty_text_free(&names);
    return ok && (set->count > before || ty_reject(error, 0, "%s holds no .level files", folder));
}

static bool add_list(ty_level_set *set, const ty_level_request *request, const char *list,
                     ty_error *error) {
    bool ok = true;
    for (ty_span rest = ty_span_of(list), part; ok && ty_span_split(&rest, ',', &part);) {
        ty_path name;
        ty_span_copy(ty_span_trim(part), name.text, sizeof name.text);
        if (strcmp(name.text, "all") == 0)
            ok = add_shipped(set, request, error);
        else if (ty_is_folder(name.text))
            ok = add_folder(set, request, name.text, error);
        else
            ok = add_named(set, *request, name.text, error);
    }
    return ok;
}

bool ty_level_set_load(ty_level_set *set, const ty_arguments *arguments, const ty_game *game,
                       ty_error *error) {
    const char *list = ty_flag_value(arguments, "--levels");
    if (list && ty_flag_given(arguments, "--level"))
        return ty_reject(error, 0, "give --level or --levels, but not both");
    if (!list && (!ty_is_solo(game) || ty_flag_given(arguments, "--level")))
        return keep(set, ty_cli_level(arguments, game, NULL, error));
    ty_text notes = {0};
    const ty_level_request request = ty_cli_level_request(arguments, game, &notes);
    const bool ok = add_list(set, &request, list ? list : "all", error);
    ty_cli_tell(&notes);
    return ok;
}

void ty_level_set_free(ty_level_set *set) {
    for (int i = 0; i < set->count; i++)
        ty_level_free(set->levels[i]);
}
