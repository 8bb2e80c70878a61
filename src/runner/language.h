/* How to build and run a bundle: as its bot.conf says, or else by the kind of its main file. */
#ifndef TY_RUNNER_LANGUAGE_H
#define TY_RUNNER_LANGUAGE_H

#include "runner/project/manifest.h"
#include "runner/project/plan.h"

/* Works out the commands. The bundle is narrowed to the project's own folder, and its files may be
 * put right, such as a Java class that a course site renamed. `in_place` says that it would rather
 * run where it lies, and so keep its names. */
bool ty_commands_for(ty_bundle *bundle, bool in_place, ty_commands *commands, ty_error *error);
void ty_commands_free(ty_commands *commands);

#endif
