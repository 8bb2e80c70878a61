/* Which of a project's files starts the program (docs/students/projects.md). */
#ifndef TY_RUNNER_PROJECT_MAIN_FILE_H
#define TY_RUNNER_PROJECT_MAIN_FILE_H

#include "runner/bundle.h"

typedef enum ty_language {
    TY_NO_LANGUAGE,
    TY_PYTHON,
    TY_JAVASCRIPT,
    TY_C,
    TY_CPP,
    TY_JAVA,
    TY_JAR,
    TY_SHELL,
    TY_WEIGHTS,
    TY_EXECUTABLE /* a compiled program, or a script that names its own interpreter */
} ty_language;

ty_language ty_language_of(const ty_bundle_file *file);
/* Whether a C, C++ or Java file has a main function. One inside an #if doesn't count. */
bool ty_has_main_function(const ty_bundle_file *file);
/* Whether, by itself, it looks like the start of a program that reads its input. */
bool ty_is_main_file(const ty_bundle_file *file);
/* NULL if there is no program, or if the choice is open; the error then names the candidates. */
ty_bundle_file *ty_find_main_file(ty_bundle *bundle, ty_error *error);

#endif
