#include "formats/kinds.h"

#include "system/encoding.h"
#include "system/files.h"
#include "tileyard/match.h"
#include "tileyard/registry.h"

enum { OPENING_BYTES = 2 << 20 }; /* enough for the largest map */

static bool has_at(ty_span opening, size_t offset, const char *signature) {
    return opening.length >= offset + strlen(signature) &&
           memcmp(opening.data + offset, signature, strlen(signature)) == 0;
}

static bool is_replay(const char *path, ty_span opening) {
    (void)path;
    return ty_is_replay(opening.data, opening.length);
}

/* A level with a mistake in it is still a level, so the lines before the mistake decide. */
static bool is_level(const char *path, ty_span opening) {
    ty_sheet sheet = {0};
    const bool is_whole = ty_sheet_parse(&sheet, opening.data, opening.length, NULL);
    const ty_entry *game = ty_sheet_find(&sheet, "game");
    const bool found = game ? ty_find_game(game->value, NULL) != NULL
                            : is_whole && sheet.map_line > 0 &&
                                  ty_span_is(ty_span_of(ty_path_ending(path)), ".level");
    ty_sheet_free(&sheet);
    return found && !is_replay(path, opening);
}

static bool is_tmx(const char *path, ty_span opening) {
    (void)path;
    return has_at(ty_span_trim(opening), 0, "<") && strstr(opening.data, "<map") &&
           strstr(opening.data, "tilewidth");
}

static bool is_tmj(const char *path, ty_span opening) {
    (void)path;
    return has_at(ty_span_trim(opening), 0, "{") && strstr(opening.data, "\"layers\"");
}

/* CSV has no signature, so it is text that is named as CSV, or that starts as our gradebooks do. */
static bool is_csv(const char *path, ty_span opening) {
    static const char *const endings[] = {".csv", ".tsv", NULL};
    if (strlen(opening.data) < opening.length || is_replay(path, opening) ||
        is_level(path, opening))
        return false;
    return ty_span_find(ty_span_of(ty_path_ending(path)), endings) >= 0 ||
           has_at(opening, 0, "rank,name,");
}

const ty_file_kind ty_level_file = {"a level", .matches = is_level};
const ty_file_kind ty_replay_file = {"a replay", .matches = is_replay};
const ty_file_kind ty_tmx_file = {"a Tiled map in XML", .matches = is_tmx};
const ty_file_kind ty_tmj_file = {"a Tiled map in JSON", .matches = is_tmj};
const ty_file_kind ty_png_file = {"a PNG picture", .signature = "\x89PNG"};
const ty_file_kind ty_gif_file = {"a GIF film", .signature = "GIF8"};
const ty_file_kind ty_mp4_file = {"an MP4 film", .signature = "ftyp", .offset = 4};
const ty_file_kind ty_csv_file = {"a CSV table", .matches = is_csv};
const ty_file_kind ty_sqlite_file = {"a results database", .signature = "SQLite format 3"};

static bool is_of_kind(const ty_file_kind *kind, const char *path, ty_span opening) {
    return kind->matches ? kind->matches(path, opening)
                         : has_at(opening, kind->offset, kind->signature);
}

bool ty_check_replaceable(const char *path, const ty_file_kind *kind, ty_error *error) {
    if (ty_is_folder(path))
        return ty_reject(error, 0, "this is a folder; name a file for %s", kind->name) ||
               ty_error_in_file(error, path);
    if (!ty_is_plain_file(path))
        return true;
    ty_reader reader;
    ty_text opening = {0};
    bool ok = ty_reader_open(&reader, path, error) &&
              ty_reader_past(&reader, OPENING_BYTES, &opening, error);
    ty_reader_close(&reader);
    const bool is_empty = opening.length == 0;
    ty_text_convert_declared(&opening, NULL, NULL);
    if (ok && !is_empty &&
        !is_of_kind(kind, path, (ty_span){ty_text_string(&opening), opening.length}))
        ok = ty_reject(error, 0,
                       "this file is not %s, so it won't be replaced by one; choose another name, "
                       "or delete the file first",
                       kind->name);
    ty_text_free(&opening);
    return ok || ty_error_in_file(error, path);
}
