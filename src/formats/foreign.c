#include "formats/foreign.h"

#include <string.h>

#include "base/utf8.h"
#include "formats/tiled/tiled.h"

static bool starts_with(ty_span text, const char *prefix) {
    return text.length >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static ty_span without_leading_blanks(const ty_text *text) {
    const char *string = ty_text_string(text);
    const size_t blanks = strspn(string, " \t\n");
    return (ty_span){string + blanks, text->length - blanks};
}

static bool is_xml(ty_span text) {
    return starts_with(text, "<?xml") || starts_with(text, "<map") ||
           starts_with(text, "<tileset") || starts_with(text, "<!");
}

static bool read_xml(ty_foreign *file, ty_span text, ty_error *error) {
#if defined(TY_HAVE_EXPAT) && defined(TY_HAVE_ZLIB)
    return ty_read_tmx(file, text, error);
#else
    (void)file;
    (void)text;
    return ty_fail(error, "this build can't read .tmx maps: it needs Expat and zlib");
#endif
}

static ty_json_outcome read_json(ty_foreign *file, ty_span text, ty_error *error) {
#ifdef TY_HAVE_JANSSON
    return ty_read_json(file, text, error);
#else
    /* The reader of bracketed lists still finds plain rows. */
    (void)file;
    if (!strstr(text.data, "\"tilesets\""))
        return TY_NOT_JSON;
    ty_fail(error, "this build can't read .tmj maps: it needs Jansson and zlib");
    return TY_JSON_BAD;
#endif
}

static ty_level *read_decoded(const ty_import *import, ty_foreign *file, ty_span bytes,
                              const ty_text *decoded, ty_error *error) {
    const ty_span whole = {ty_text_string(decoded), decoded->length};
    const ty_span start = without_leading_blanks(decoded);
    if (is_xml(start))
        return read_xml(file, start, error) ? ty_import_table(import, &file->table, error) : NULL;
    const bool is_bracketed = starts_with(start, "{") || starts_with(start, "[");
    const ty_json_outcome outcome = is_bracketed ? read_json(file, whole, error) : TY_NOT_JSON;
    /* The legend may say that the bracket is a square. */
    if (outcome == TY_NOT_JSON ||
        (outcome == TY_JSON_BAD && strchr(file->legend.splitting.not_these, start.data[0])))
        return ty_import_level(import, bytes.data, bytes.length, error);
    return outcome == TY_JSON_READ ? ty_import_table(import, &file->table, error) : NULL;
}

ty_level *ty_read_any_level(const ty_import *import, const char *path, ty_span bytes,
                            ty_error *error) {
    ty_foreign file = {.path = path, .notes = import->notes};
    ty_text decoded = {0};
    ty_level *level = NULL;
    if (!ty_legend_parse(&file.legend, import->legend, error))
        return NULL;
    if (bytes.length <= TY_MAX_LEVEL_BYTES && ty_text_tidy(&decoded, bytes, NULL))
        level = read_decoded(import, &file, bytes, &decoded, error);
    else
        level = ty_import_level(import, bytes.data, bytes.length, error);
    ty_text_free(&decoded);
    ty_table_free(&file.table);
    return level;
}
