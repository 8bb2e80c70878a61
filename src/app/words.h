/* Small changes to text that is to be shown. */
#ifndef TY_APP_WORDS_H
#define TY_APP_WORDS_H

#include "tileyard/game.h"

typedef struct ty_short_text {
    char text[TY_NAME_SIZE];
} ty_short_text;

/* The last part of a path or of a request's name. */
ty_short_text ty_last_name_in_path(ty_span path);
bool ty_span_ends_with(ty_span name, const char *ending);
/* Makes a sentence of a phrase that starts with a plain letter. */
void ty_capitalise(char *text);
/* Puts a screen's words in place of the command's flags in an importer's messages. */
void ty_replace_flags(ty_text *message);
/* Likewise the options' titles, in place of the keys that a level file gives them. */
void ty_replace_option_keys(const ty_game *game, ty_error *error);
/* Appends text that may hold anything, with a space for each line end. */
void ty_add_as_one_line(ty_text *out, const char *text);

#endif
