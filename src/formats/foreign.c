#include "formats/foreign.h"

#include "base/tidy.h"
#include "formats/tiled/tiled.h"

static bool is_tiled(const char *text) {
    static const char *const openings[] = {"<?xml", "<map", "<tileset", "<template", "<!--", "<!D"};
    text += strspn(text, " \t\n");
    for (int i = 0; i < TY_COUNT(openings); i++)
        if (strncmp(text, openings[i], strlen(openings[i])) == 0)
            return true;
    return text[0] == '{' && strstr(text, "\"layers\"") &&
           (strstr(text, "\"tilesets\"") || strstr(text, "\"tilelayer\""));
}

static ty_level *read_tiled(const ty_import *import, const char *path, ty_span text,
                            ty_error *error) {
#ifdef TY_HAVE_TILED
    ty_legend legend;
    ty_table *table = calloc(1, sizeof *table);
    const bool ok = table ? ty_legend_parse(&legend, import->legend, error) &&
                                ty_read_tiled(table, text, path, &legend, import->notes, error)
                          : ty_out_of_memory(error);
    ty_level *level = ok ? ty_import_table(import, &legend, table, error) : NULL;
    ty_table_free(table);
    return level;
#else
    (void)import, (void)path, (void)text;
    ty_fail(error, "this build can't read Tiled maps: it needs Expat and zlib");
    return NULL;
#endif
}

ty_level *ty_read_any_level(const ty_import *import, const char *path, ty_span bytes,
                            ty_error *error) {
    ty_text tidy = {0};
    const bool is_text = bytes.length <= TY_MAX_LEVEL_BYTES && ty_text_tidy(&tidy, bytes, NULL);
    ty_level *level = is_text && is_tiled(ty_text_string(&tidy))
                          ? read_tiled(import, path, (ty_span){tidy.data, tidy.length}, error)
                          : ty_import_level(import, bytes.data, bytes.length, error);
    ty_text_free(&tidy);
    return level;
}
