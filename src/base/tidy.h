/* Text from a file, however an editor saved it. Other encodings are converted before they get
 * here: by system/encoding.h, or in the page by the browser. */
#ifndef TY_BASE_TIDY_H
#define TY_BASE_TIDY_H

#include "tileyard/error.h"

/* Appends the text with \n for every line end, a space for a no-break space, and no byte-order
 * marks. Refuses, with its line, a zero byte or anything that is not UTF-8. */
bool ty_text_tidy(ty_text *out, ty_span text, ty_error *error);
/* Like ty_span_split, at \n, \r\n or \r. `rest` is {0} after a line that has no end. */
bool ty_span_line(ty_span *rest, ty_span *line);

#endif
