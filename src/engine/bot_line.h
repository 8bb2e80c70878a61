/* Finding the JSON object in a line that a bot printed. Students print other things before and
 * after it, and their JSON libraries write Infinity and NaN, so this is forgiving. */
#ifndef TY_ENGINE_BOT_LINE_H
#define TY_ENGINE_BOT_LINE_H

#include "tileyard/json.h"

typedef struct ty_bot_line {
    ty_json *object; /* the whole line, or else the last message in it; NULL for neither */
    bool is_among_prints;
    ty_text mended; /* the object's text, if the line wasn't plain JSON */
} ty_bot_line;

/* The line must outlive the result. */
ty_bot_line ty_bot_line_read(ty_span line);
void ty_bot_line_free(ty_bot_line *found);

/* Whether an object, which may be NULL, has that "type". */
bool ty_has_type(const ty_json *object, const char *type);

#endif
