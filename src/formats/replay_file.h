#ifndef TY_FORMATS_REPLAY_FILE_H
#define TY_FORMATS_REPLAY_FILE_H

#include "tileyard/error.h"

/* Reads a file into the empty `text`, as UTF-8. A replay is read whatever its length, since a game
 * has no greatest length. Of any other file, no more is read than a level can hold. */
bool ty_load_replay_text(const char *path, const char *encoding, ty_text *text, ty_error *error);

#endif
