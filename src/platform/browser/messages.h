/* What the program and its page say to each other; web/src/remote.js is the other end. */
#ifndef TY_BROWSER_MESSAGES_H
#define TY_BROWSER_MESSAGES_H

#include "app/app.h"
#include "tileyard/json.h"

enum { TY_MEASURED_LETTERS = 0x2700 };

/* Each letter's width in the page's font, regular and bold, in thousandths of its size. */
typedef struct ty_letter_widths {
    int16_t widths[2][TY_MEASURED_LETTERS];
} ty_letter_widths;

/* Takes in the page's "widths": triples of a letter and its two widths. */
void ty_letter_widths_read(ty_letter_widths *letters, const ty_json *widths);
/* A ty_measure. A letter that the page didn't measure is taken to be square. */
float ty_letter_widths_measure(void *letters, const char *text, float size, bool bold);

void ty_write_frame(const ty_scene *scene, ty_box whole, int focus, ty_text *out);
void ty_write_page_request(const ty_request *request, ty_text *out);

#endif
