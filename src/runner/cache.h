/* The build cache: the private folder that holds copies and builds of other people's programs. An
 * entry is made as a draft and named only when it is whole. */
#ifndef TY_RUNNER_CACHE_H
#define TY_RUNNER_CACHE_H

#include "runner/paths.h"

/* It is made if need be. */
bool ty_cache_folder(ty_path *folder, ty_error *error);
/* Whether an entry is there. If so, it counts as just used. */
bool ty_cache_has(const char *entry);
/* Makes an empty folder in the cache, to publish or to remove. Once a day this also removes the
 * entries that nobody has used for a month. */
bool ty_cache_draft(ty_path *draft, ty_error *error);
/* Gives a finished draft its name, unless another process got there first. */
bool ty_cache_publish(const char *draft, const char *entry, ty_error *error);
/* Fails if a full disk may have spoilt a build in this draft, which printed `log`. */
bool ty_cache_check_space(const char *draft, const char *log, ty_error *error);

#endif
