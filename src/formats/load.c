#include "formats/load.h"

#include "formats/tiled/tiled.h"
#include "system/encoding.h"
#include "system/files.h"

static const char level_ending[] = ".level";

#ifndef TY_HAVE_TILED
bool ty_read_tiled(ty_table *table, ty_span text, const char *path) {
    (void)text, (void)path;
    return ty_fail(table->error, "this build can't read Tiled maps: it needs Expat and zlib");
}
#endif

ty_level *ty_read_any_level(const ty_import *import, const char *path, ty_span bytes,
                            ty_error *error) {
    ty_import with_tiled = *import;
    with_tiled.read_tiled = ty_read_tiled;
    with_tiled.path = path;
    return ty_import_level(&with_tiled, bytes.data, bytes.length, error);
}

static void user_levels_root(ty_text *out) {
    ty_user_path(TY_DATA_HOME, out);
    ty_text_add(out, "/levels");
}

void ty_user_level_folder(const ty_game *game, ty_text *out) {
    user_levels_root(out);
    ty_text_printf(out, "/%s", game->name);
}

static bool is_file(const char *path) { return ty_path_exists(path) && !ty_is_folder(path); }

static bool file_is_for(const char *path, const ty_game *game) {
    ty_text bytes = {0};
    ty_sheet sheet = {0};
    bool matches = false;
    if (is_file(path) && ty_file_read_text(path, NULL, TY_MAX_LEVEL_BYTES, &bytes, NULL)) {
        ty_sheet_parse(&sheet, ty_text_string(&bytes), bytes.length, NULL);
        const ty_entry *entry = ty_sheet_find(&sheet, "game");
        matches = entry && ty_span_is(ty_span_of(entry->value), game->name);
    }
    ty_sheet_free(&sheet);
    ty_text_free(&bytes);
    return matches;
}

static bool find_user_level(const ty_game *game, const char *name, ty_text *path) {
    ty_user_level_folder(game, path);
    ty_text_printf(path, "/%s%s", name, level_ending);
    if (is_file(ty_text_string(path)))
        return true;
    ty_text_clear(path);
    user_levels_root(path);
    ty_text_printf(path, "/%s%s", name, level_ending);
    return file_is_for(ty_text_string(path), game);
}

/* Each note says which file it is about, as an error would. */
static void pass_on_notes(const ty_text *notes, const char *path, ty_text *out) {
    ty_span rest = {ty_text_string(notes), notes->length}, line;
    while (ty_span_split(&rest, '\n', &line))
        if (line.length > 0)
            ty_note(out, "%s: %.*s", path, (int)line.length, line.data);
}

static ty_level *load_file(const ty_level_request *request, const char *path, ty_error *error) {
    ty_text bytes = {0}, notes = {0};
    const ty_import import = {request->game, request->legend, request->overrides, &notes};
    ty_level *level = NULL;
    if (ty_file_read(path, TY_MAX_LEVEL_BYTES, &bytes, error) &&
        ty_text_convert_declared(&bytes, request->encoding, error))
        level = ty_read_any_level(&import, path, ty_span_of_text(&bytes), error);
    pass_on_notes(&notes, path, request->notes);
    if (!level)
        ty_error_in_file(error, path);
    else if (request->path && strcmp(path, "-") != 0)
        ty_text_add(request->path, path);
    ty_text_free(&notes);
    ty_text_free(&bytes);
    return level;
}

static void reject_name(const ty_game *game, const char *name, ty_error *error) {
    ty_text names = {0};
    ty_shipped_level shipped;
    for (int i = 0; ty_shipped_at(game, i, &shipped); i++)
        ty_text_printf(&names, "%s%s", i ? ", " : "", shipped.name);
    ty_reject(error, 0, "there is no file or %s level called \"%.*s\"; the levels are %s",
              game->name, TY_SPAN(ty_span_of(name)), ty_text_string(&names));
    ty_text_free(&names);
}

ty_level *ty_load_level(const ty_level_request *request, ty_error *error) {
    const ty_game *game = request->game;
    const char *name = request->name;
    if (name && (!game || strcmp(name, "-") == 0 || ty_path_name(name) != name || is_file(name)))
        return load_file(request, name, error);
    if (!game) {
        ty_reject(error, 0, "name a game or a level file");
        return NULL;
    }
    ty_shipped_level shipped;
    if (!name && !ty_shipped_at(game, 0, &shipped)) {
        ty_reject(error, 0, "%s has no levels of its own; name a file with --level", game->name);
        return NULL;
    }
    if (!name)
        name = shipped.name;
    ty_text path = {0};
    ty_level *level = NULL;
    if (find_user_level(game, name, &path))
        level = load_file(request, ty_text_string(&path), error);
    else if (ty_shipped_find(game, name, &(ty_shipped_level){0}))
        level = ty_shipped_load(game, name, request->overrides, error);
    else
        reject_name(game, name, error);
    ty_text_free(&path);
    return level;
}
