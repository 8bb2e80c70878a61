#include "course/intake/sketch.h"

#include <stdlib.h>

#include "base/array.h"
#include "runner/project/file_names.h"
#include "runner/project/tokens.h"
#include "tileyard/random.h"

enum {
    RUN_TOKENS = 12,
    LONGEST_STRING = 32,      /* a longer one is a message or a comment, and easily reworded */
    LARGEST_FILE = 100 << 10, /* a larger one is somebody's library, or generated */
    LARGEST_LAUNCHER = 1 << 10,
    FEWEST_SHARED = 40
};

typedef struct runs {
    ty_scanner scanner;
    uint64_t tokens[RUN_TOKENS];
    int count;
} runs;

static uint64_t hash_of(ty_source_token token) {
    static const char *const keywords[] = {
        "if",    "else",     "elif",   "for",    "while",    "do",    "switch", "case",
        "break", "continue", "return", "def",    "function", "class", "struct", "lambda",
        "new",   "try",      "catch",  "except", "in",       "of",    "not",    "and",
        "or",    "import",   "true",   "false",  "none",     "null",  NULL};
    uint64_t hash = token.kind;
    const bool is_kept = token.kind == TY_WORD_TOKEN ? ty_span_find(token.text, keywords) >= 0
                                                     : token.kind != TY_NUMBER_TOKEN;
    for (size_t i = 0; is_kept && i < token.text.length; i++)
        hash = ty_hash(hash, (unsigned char)token.text.data[i]);
    return hash;
}

static bool next_run(runs *from, uint32_t *run) {
    for (ty_source_token token; ty_next_token(&from->scanner, &token);) {
        if (token.kind == TY_STRING_TOKEN && token.text.length > LONGEST_STRING)
            continue;
        from->tokens[from->count++ % RUN_TOKENS] = hash_of(token);
        if (from->count < RUN_TOKENS)
            continue;
        uint64_t hash = 0;
        for (int i = 0; i < RUN_TOKENS; i++)
            hash = ty_hash(hash, from->tokens[(from->count + i) % RUN_TOKENS]);
        *run = (uint32_t)hash;
        return true;
    }
    return false;
}

static int by_value(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static void sort(ty_common_code *list) {
    if (list->count > 1)
        qsort(list->hashes, list->count, sizeof *list->hashes, by_value);
}

/* The place of the first that is no smaller. */
static int place_of(const uint32_t *hashes, int count, uint32_t hash) {
    int low = 0;
    while (low < count) {
        const int middle = low + (count - low) / 2;
        if (hashes[middle] < hash)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* Whether the sorted list has it more than `times` times. */
static bool has_more_than(const ty_common_code *list, uint32_t hash, int times) {
    if (list->count <= 0)
        return false;
    const int place = place_of(list->hashes, list->count, hash) + times;
    return place < list->count && list->hashes[place] == hash;
}

bool ty_common_code_add(ty_common_code *common, const ty_bundle_file *file) {
    runs from = {ty_scanner_for(file)};
    bool ok = true;
    for (uint32_t run; ok && next_run(&from, &run);)
        ok = TY_APPEND(common->hashes, common->count, common->room, run);
    sort(common);
    return ok;
}

void ty_common_code_free(ty_common_code *common) { free(common->hashes); }

static void keep_if_small(ty_sketch *sketch, uint32_t hash) {
    const int place = place_of(sketch->hashes, sketch->count, hash);
    if (place == TY_SKETCH_SIZE || (place < sketch->count && sketch->hashes[place] == hash))
        return;
    sketch->count += sketch->count < TY_SKETCH_SIZE;
    memmove(sketch->hashes + place + 1, sketch->hashes + place,
            (size_t)(sketch->count - place - 1) * sizeof hash);
    sketch->hashes[place] = hash;
}

/* The Python package writes the same few lines to start every bot that it exports. */
static bool is_export_launcher(const ty_bundle_file *file) {
    return file->bytes.length < LARGEST_LAUNCHER &&
           strstr(ty_text_string(&file->bytes), "from tileyard.bots import serve_folder");
}

int ty_sketch_make(ty_sketch *sketch, const ty_bundle *bundle, const ty_common_code *common) {
    static const char *const borrowed[] = {TY_PACKAGES_FOLDER, "lib",      "libs",       "vendor",
                                           "third_party",      "external", "CMakeFiles", NULL};
    int left_out = 0;
    for (const ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++) {
        if (!ty_is_source(file->path) || ty_lies_in(file->path, borrowed) ||
            file->bytes.length > LARGEST_FILE || is_export_launcher(file))
            continue;
        runs from = {ty_scanner_for(file)};
        for (uint32_t run; next_run(&from, &run);)
            if (has_more_than(common, run, 0))
                left_out++;
            else
                keep_if_small(sketch, run);
    }
    sketch->limit =
        sketch->count == TY_SKETCH_SIZE ? sketch->hashes[TY_SKETCH_SIZE - 1] : UINT32_MAX;
    return left_out;
}

bool ty_sketches_drop_shared(ty_sketch *sketches, int count, int most) {
    ty_common_code all = {0};
    bool ok = true;
    for (int i = 0; i < count; i++)
        for (int j = 0; ok && j < sketches[i].count; j++)
            ok = TY_APPEND(all.hashes, all.count, all.room, sketches[i].hashes[j]);
    sort(&all);
    for (ty_sketch *sketch = sketches; ok && sketch < sketches + count; sketch++) {
        int kept = 0;
        for (int i = 0; i < sketch->count; i++)
            if (!has_more_than(&all, sketch->hashes[i], most))
                sketch->hashes[kept++] = sketch->hashes[i];
        sketch->count = kept;
    }
    ty_common_code_free(&all);
    return ok;
}

int ty_sketch_overlap(const ty_sketch *a, const ty_sketch *b, int least) {
    /* Only up to the lower limit are both samples whole. */
    const uint32_t limit = a->limit < b->limit ? a->limit : b->limit;
    const int in_a = place_of(a->hashes, a->count, limit),
              in_b = place_of(b->hashes, b->count, limit);
    const int larger = in_a > in_b ? in_a : in_b, needed = (larger * least + 99) / 100;
    int shared = 0;
    for (int i = 0, j = 0;
         i < in_a && j < in_b && shared + in_a - i >= needed && shared + in_b - j >= needed;) {
        const uint32_t first = a->hashes[i], second = b->hashes[j];
        shared += first == second;
        i += first <= second;
        j += second <= first;
    }
    return shared >= needed && shared >= FEWEST_SHARED ? 100 * shared / larger : 0;
}
