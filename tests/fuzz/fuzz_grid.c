/* Foreign grids in text and JSON. The first byte picks the game, unless it is '?', and the rest of
 * the first line is the legend. */
#include "formats/load.h"
#include "fuzz/common.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const objects[] = {"base=0,0", "people=1,1", NULL};
    ty_span input = {(const char *)data, size}, first_line;
    if (size == 0)
        return 0;
    const ty_game *game = fuzz_take_game(&input);
    if (!ty_span_split(&input, '\n', &first_line) || !input.data)
        return 0;
    char *legend = first_line.length ? ty_span_duplicate(first_line) : NULL;
    ty_text notes = {0};
    ty_error error = {0};
    const ty_import import = {data[0] == '?' ? NULL : game, legend,
                              strcmp(game->name, "botmod") == 0 ? objects : NULL, &notes};
    fuzz_check_level(ty_read_any_level(&import, NULL, input, &error), &error);
    ty_text_free(&notes);
    free(legend);
    return 0;
}
