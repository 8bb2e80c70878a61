/* What all pages of a report share. */
#ifndef TY_COURSE_REPORT_HTML_H
#define TY_COURSE_REPORT_HTML_H

#include "course/report/folder.h"

/* Appends a pattern in which $t is any text, $u is text for a part of a URL, $i is an int, and $0
 * and $1 are doubles with so many decimals. No string can get into a page unescaped this way. */
void ty_html(ty_text *out, const char *pattern, ...);

/* `subject` stands above the title, as in "Maze tournament". `home` is the link to the front page,
 * or NULL. */
void ty_page_open(const char *subject, const char *title, const char *home, ty_text *out);
/* Ends the page, writes it under that name, and frees the text. */
bool ty_page_close(ty_text *page, ty_report_folder *folder, const char *name, ty_error *error);
/* A figure in a row of them, which is a <dl>. */
void ty_page_figure(ty_text *out, const char *label, const char *format, ...) TY_PRINTF(3, 4);
/* Appends one of the scripts in this folder. */
void ty_page_script(ty_text *out, const char *name);

#endif
