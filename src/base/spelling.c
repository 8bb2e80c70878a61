/* "Did you mean ...?" */
#include "tileyard/grid.h"
#include "tileyard/text.h"

enum { LONGEST_WORD = 48, MOST_LISTED = 30 };

/* The fewest insertions, deletions, changes and swaps of neighbours that turn a into b. */
static int edit_distance(ty_span a, ty_span b) {
    if (a.length > LONGEST_WORD || b.length > LONGEST_WORD)
        return LONGEST_WORD;
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            const char x = ty_lower(a.data[i - 1]), y = ty_lower(b.data[j - 1]);
            int best =
                ty_min(ty_min(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (x != y));
            if (i > 1 && j > 1 && x == ty_lower(b.data[j - 2]) && y == ty_lower(a.data[i - 2]))
                best = ty_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.length][b.length];
}

void ty_text_add_advice(ty_text *text, ty_span misspelt, const char *const *words) {
    const char *nearest = NULL;
    int to_beat = misspelt.length < 2 ? 1 : misspelt.length < 5 ? 2 : 3;
    int count = 0;
    for (; words[count]; count++) {
        const int distance = edit_distance(misspelt, ty_span_of(words[count]));
        if (distance < to_beat) {
            to_beat = distance;
            nearest = words[count];
        }
    }
    if (nearest) {
        ty_text_printf(text, "did you mean \"%s\"?", nearest);
        return;
    }
    ty_text_add(text, count > 0 ? "use " : "there are none");
    for (int i = 0; i < count && i < MOST_LISTED; i++)
        ty_text_printf(text, "%s%s", i == 0 ? "" : i == count - 1 ? " or " : ", ", words[i]);
    if (count > MOST_LISTED)
        ty_text_add(text, " or another");
}
