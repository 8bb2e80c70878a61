/* `key: value` lines, which level files and replays share. */
#ifndef TY_ENGINE_KEY_VALUE_LINES_H
#define TY_ENGINE_KEY_VALUE_LINES_H

#include "tileyard/sheet.h"

/* Splits a line at its first ':' or '='. False if it has neither, or no key. */
bool ty_split_entry(ty_span line, ty_span *key, ty_span *value);
/* Adds an entry, or a comment if `key` is {0}. False if memory ran out. */
bool ty_sheet_append(ty_sheet *sheet, ty_span key, ty_span value, int line);

#endif
