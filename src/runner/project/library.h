/* libtileyard and its headers, which the program carries so that a C bot builds wherever it runs.
 */
#ifndef TY_RUNNER_PROJECT_LIBRARY_H
#define TY_RUNNER_PROJECT_LIBRARY_H

#include "runner/bundle.h"

/* Where a build finds libtileyard.a and tileyard/, if its sources include those headers. */
#define TY_LIBRARY_FOLDER ".tileyard"

/* Whether a bundle includes libtileyard's headers. */
bool ty_uses_library(const ty_bundle *bundle);
/* Adds the library to a bundle, so that it needs no mount of its own in the sandbox, and so that a
 * new version makes a new build. */
bool ty_add_library(ty_bundle *bundle, ty_error *error);

#endif
