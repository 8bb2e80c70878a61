/* How to build and run a bundle: as its manifest says, or else by the kind of its main file. */
#ifndef TY_RUNNER_LANGUAGE_H
#define TY_RUNNER_LANGUAGE_H

#include "runner/bundle.h"

#define TY_MANIFEST "bot.conf"
/* Where a build finds libtileyard.a and tileyard/, if its sources include those headers. */
#define TY_LIBRARY_FOLDER ".tileyard"

/* Shell commands, run in the bot's folder. Start it as {0}. */
typedef struct ty_commands {
    ty_text build; /* empty if there is nothing to build */
    ty_text run;
} ty_commands;

/* Works out the commands. Unless the bundle will run `in_place`, its files may be put right first,
 * such as a Java class that a course site renamed. */
bool ty_commands_for(ty_bundle *bundle, bool in_place, ty_commands *commands, ty_error *error);
void ty_commands_free(ty_commands *commands);
/* Whether it has a manifest or at most one main file, and so is not a whole class. */
bool ty_is_one_bot(const ty_bundle *bundle);
/* Whether a bundle includes libtileyard's headers. */
bool ty_uses_library(const ty_bundle *bundle);

#endif
