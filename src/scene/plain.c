#include "tileyard/view.h"

void ty_view_write(const ty_view *view, const ty_level *level, const ty_state *state,
                   ty_text *out) {
    (void)view;
    ty_observe(level, state, out);
}
