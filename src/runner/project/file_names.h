/* What a file's name says about it, in a project or in a class's download. */
#ifndef TY_RUNNER_PROJECT_FILE_NAMES_H
#define TY_RUNNER_PROJECT_FILE_NAMES_H

#include "tileyard/text.h"

/* A folder with this file is a Python environment, which works only where it was made. */
#define TY_ENVIRONMENT_MARK "pyvenv.cfg"
/* Where npm puts the packages that a JavaScript project uses. */
#define TY_PACKAGES_FOLDER "node_modules"

/* Hidden, or added by an archiver or a file manager, such as __MACOSX. */
bool ty_is_litter(ty_span name);
/* Whether it belongs to the environment, when it lies beside a TY_ENVIRONMENT_MARK. */
bool ty_is_environment_part(ty_span name);

/* Whether the path ends in one of a NULL-ended list of endings, in any letter case. */
bool ty_has_ending(const char *path, const char *const *endings);
bool ty_is_archive(const char *path);
/* Source code in a language that Tileyard runs, or a header for it. */
bool ty_is_source(const char *path);
/* A report, spreadsheet, picture or the like, which is no program in any language. */
bool ty_is_document(const char *path);
/* The kind of document that a program might read, such as a table of weights. */
bool ty_is_data(const char *path);
/* The last part of the path less its ending, which may be as long as ".tar.gz". */
ty_span ty_file_stem(const char *path);
/* Takes the number that a browser or course site gives a second file of one name off a stem, as in
 * "bot (2)" or "bot-2", and returns it; or 0. */
int ty_take_copy_number(ty_span *stem);

/* Whether the path has a word such as "old", "backup" or "test", or lies among a build's outputs
 * or npm's packages. Such a file is seldom part of the program. */
bool ty_is_set_apart(const char *path);
/* Whether it has a word such as "new" or "final". */
bool ty_is_marked_newer(const char *path);
/* Whether any folder on the path is in the NULL-ended list. */
bool ty_lies_in(const char *path, const char *const *folders);

#endif
