/* The strings and the innermost lists of a JSON document or a program, whatever its language. */
#ifndef TY_ENGINE_IMPORT_CODE_H
#define TY_ENGINE_IMPORT_CODE_H

#include "engine/import/steps.h"

enum { NO_NAME = -2, NO_NUMBER = -1 };

/* A string, or a list with TY_ITEM_END between its items and \r for its line ends. */
typedef struct value {
    ty_span source, text;
    char bracket; /* or 0 for a string */
    int line, last_line, stray_quote_line, items, strings;
    int number;                  /* that its name ends in, as in row7 = "#.#" */
    ty_span stem;                /* the rest of that name */
    int depth, depth_since_last; /* in brackets; the least since the value before it */
    int rows;                    /* those of its strings that are more like a row than a word */
    bool is_grid;                /* it holds several rows itself */
} value;

typedef struct code_values {
    value all[TY_MAX_SHEET_LINES];
    int count, stray_quotes;
    bool has_comments;    /* that were skipped */
    int depth_since_last; /* the least after the last value */
    int opening_line;     /* of the last outermost bracket */
} code_values;

/* The values' texts are written to `room`, which is as long as the code. */
void ty_scan_code(const char *code, bool skip_comments, char *room, code_values *found);
/* Marks the different bytes of a text, apart from blanks, and returns how many were new. */
int ty_count_kinds(ty_span text, bool seen[UINT8_MAX + 1]);

#endif
