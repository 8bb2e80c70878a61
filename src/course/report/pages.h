/* What the report's pages share. */
#ifndef TY_COURSE_REPORT_PAGES_H
#define TY_COURSE_REPORT_PAGES_H

#include "course/report/report.h"

#define TY_PLAYER_FILE "tileyard.html"

/* Appends a pattern in which $t is any text, $u is text for a part of a URL, $i is an int, and $0
 * and $1 are doubles with so many decimals. No string can get into a page unescaped this way. */
void ty_html(ty_text *out, const char *pattern, ...);

/* `home` is the link to the standings, or NULL. */
void ty_page_open(const ty_site *site, const char *title, const char *home, ty_text *out);
/* Ends the page, writes it as FOLDER/NAME, and frees the text. */
bool ty_page_close(ty_text *page, const char *folder, const char *name, ty_error *error);
/* A figure in a row of them. */
void ty_page_figure(ty_text *out, const char *label, const char *format, ...) TY_PRINTF(3, 4);

/* The standings and the cross table. */
void ty_page_tables(const ty_site *site, ty_text *out);
/* Writes a bot's public page, or into `bundle` its own; and the replays that the page links to. */
bool ty_bot_page_write(const ty_site *site, int row, const char *bundle, ty_error *error);

#endif
