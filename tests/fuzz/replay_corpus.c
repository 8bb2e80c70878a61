/* Stands in for libFuzzer: gives each file in a folder to the target once. */
#include <stdio.h>

#include "fuzz/common.h"
#include "system/files.h"

static void replay(const char *path) {
    ty_text bytes = {0};
    fprintf(stderr, "%s\n", path);
    fuzz_require(ty_file_read(path, TY_MAX_LEVEL_BYTES, &bytes, NULL), "the input can be read");
    /* A block of the exact size lets the sanitizer see a read past the end. */
    uint8_t *exact = malloc(bytes.length ? bytes.length : 1);
    if (!exact)
        abort();
    memcpy(exact, ty_text_string(&bytes), bytes.length);
    LLVMFuzzerTestOneInput(exact, bytes.length);
    free(exact);
    ty_text_free(&bytes);
}

int main(int count, char **arguments) {
    ty_text names = {0}, path = {0};
    fuzz_require(count == 2 && ty_folder_list(arguments[1], &names, NULL) && names.length > 0,
                 "the argument is a folder of inputs");
    ty_span rest = {names.data, names.length - 1}, name;
    while (ty_span_split(&rest, '\n', &name)) {
        ty_text_clear(&path);
        ty_text_printf(&path, "%s/%.*s", arguments[1], (int)name.length, name.data);
        replay(path.data);
    }
    ty_text_free(&path);
    ty_text_free(&names);
    return 0;
}
