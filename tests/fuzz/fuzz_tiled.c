/* Tiled maps in XML and JSON. Whatever loads must come back the same from an export. */
#include "formats/load.h"
#include "formats/tiled/tiled.h"
#include "fuzz/common.h"

#ifdef TY_HAVE_TILED
static void check_export(const ty_level *level) {
    ty_text map = {0};
    fuzz_require(ty_write_tiled(level, true, "tiles.png", &map, NULL), "a level can be exported");
    ty_level *again =
        ty_read_any_level(&(ty_import){0}, NULL, (ty_span){map.data, map.length}, NULL);
    fuzz_require(
        again && again->map.width == level->map.width && again->map.height == level->map.height &&
            memcmp(again->map.tiles, level->map.tiles, (size_t)ty_grid_area(&level->map)) == 0,
        "an exported map reads back");
    ty_level_free(again);
    ty_text_free(&map);
}
#else
static void check_export(const ty_level *level) { (void)level; }
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Other grids have a target of their own. */
    if (size == 0 || (data[0] != '<' && data[0] != '{'))
        return 0;
    ty_error error = {0};
    ty_level *level =
        ty_read_any_level(&(ty_import){0}, NULL, (ty_span){(const char *)data, size}, &error);
    if (level && level->game->importer)
        check_export(level);
    fuzz_check_level(level, &error);
    return 0;
}
