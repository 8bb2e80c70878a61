/* The standings for a terminal, a program and a spreadsheet. */
#ifndef TY_COURSE_REPORT_SUMMARY_H
#define TY_COURSE_REPORT_SUMMARY_H

#include "course/roster/gradebook.h"
#include "course/tournament/standings.h"

/* Appends why a bot's latest version could not play, in one line and without its log. */
void ty_standing_reason(const ty_standing *row, ty_text *out);
/* Each appends: a table for a terminal, and the members of an open JSON object. */
void ty_standings_write_table(const ty_standings *standings, ty_text *out);
void ty_standings_write_json(const ty_standings *standings, ty_text *out);

/* Fills a roster with each student's mark, or without marks their share of the points. With no
 * roster, the book's `csv` becomes a table of Tileyard's own. */
bool ty_standings_fill_gradebook(const ty_standings *standings, const ty_roster *roster,
                                 ty_gradebook *book, ty_error *error);

#endif
