/* What the benchmarks of outside bots share: a scratch folder, and bots that do next to nothing. */
#ifndef BENCH_QUICK_BOTS_H
#define BENCH_QUICK_BOTS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "require.h"
#include "runner/paths.h"
#include "system/files.h"
#include "tileyard/registry.h"

/* Like the echo it makes one read and one write a step. THINK is how long it counts in between.
 * In the maze it goes right on even steps, and ODD on the others. */
static const char bot_source[] =
    "#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n"
    "#define Q(text) \"\\\"\" #text \"\\\"\"\n"
    "#define TEAM(a, b, c) Q(a) \":\" Q(charge gun) \",\" Q(b) \":\" Q(wait) \",\" Q(c) \":\" "
    "Q(wait)\n"
    "int main(void) {\n"
    "    static char in[1 << 16], out[256];\n"
    "    const char *even = Q(player) \":\" Q(right), *odd = Q(player) \":\" ODD;\n"
    "    if (read(0, in, sizeof in - 1) < 1) return 1;\n"
    "    if (strstr(in, \"red1\")) even = odd = TEAM(red1, red2, red3);\n"
    "    if (strstr(in, \"blue1\")) even = odd = TEAM(blue1, blue2, blue3);\n"
    "    int length = snprintf(out, sizeof out, \"{\" Q(type) \":\" Q(ready) \"}\\n\");\n"
    "    for (int n = 0; write(1, out, length) > 0 && read(0, in, sizeof in) > 0; n++) {\n"
    "        for (volatile long i = 0; i < THINK; i++) {}\n"
    "        length = snprintf(out, sizeof out, \"{\" Q(step) \":%d,\" Q(actions) \":{%s}}\\n\",\n"
    "                          n, n % 2 ? odd : even);\n"
    "    }\n"
    "}\n";

static char scratch[] = "/tmp/tileyard-bench-XXXXXX";

static void write_class(const char *folder, int bots, long think, const char *odd_move) {
    ty_text source = {0};
    ty_text_printf(&source, "#define THINK %ld\n#define ODD Q(%s)\n%s", think, odd_move,
                   bot_source);
    require(ty_folder_make(folder, &error));
    for (int i = 0; i < bots; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.c", i);
        require(ty_file_write(ty_path_join(folder, name).text, source.data, source.length, &error));
    }
    ty_text_free(&source);
}

static ty_level *level_of(const char *game, const char *text) {
    /* A long game, in which food doesn't pile up. */
    const char *const overrides[] = {"max_ticks=5000", "food_min=1000", "food_max=1000", NULL};
    ty_level *level =
        text ? ty_level_parse(ty_find_game(game, NULL), text, strlen(text), NULL, &error)
             : ty_shipped_load(ty_find_game(game, NULL), NULL, overrides, &error);
    require(level);
    return level;
}

static void remove_scratch(void) { ty_tree_remove(scratch); }

/* Works in a new folder, with a build cache of its own. */
static void enter_scratch(void) {
    if (!mkdtemp(scratch) || chdir(scratch) != 0 || setenv("XDG_CACHE_HOME", scratch, true) != 0)
        exit(EXIT_FAILURE);
    atexit(remove_scratch);
}

#endif
