/* Finding the embedded SVG files. */
#include <string.h>

#include "base/embedded.h"
#include "scene/storage.h"

extern const ty_embedded ty_sprite_files[];

int ty_sprite_count(void) {
    int count = 0;
    while (ty_sprite_files[count].name)
        count++;
    return count;
}

static bool exists(int sprite) { return sprite >= 0 && sprite < ty_sprite_count(); }

const char *ty_sprite_name(int sprite) {
    return exists(sprite) ? ty_sprite_files[sprite].name : "";
}

ty_span ty_sprite_svg(int sprite) {
    if (!exists(sprite))
        return ty_span_of("");
    return (ty_span){ty_sprite_files[sprite].bytes, ty_sprite_files[sprite].length};
}

/* Orders a name without its ending against a file's. */
static int compare(const void *key, const void *entry) {
    const char *name = key, *file = ((const ty_embedded *)entry)->name;
    const size_t length = strlen(name);
    const int order = strncmp(name, file, length);
    return order ? order : strcmp(".svg", file + length);
}

int ty_sprite_find(const char *name, int sprite_count) {
    const ty_embedded *found =
        bsearch(name, ty_sprite_files, (size_t)sprite_count, sizeof *found, compare);
    return found ? (int)(found - ty_sprite_files) : -1;
}
