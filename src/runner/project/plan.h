/* The commands for each language, for language.c to choose from. */
#ifndef TY_RUNNER_PROJECT_PLAN_H
#define TY_RUNNER_PROJECT_PLAN_H

#include "runner/bundle.h"

/* Shell commands, run in the project's folder. Start it as {0}. */
typedef struct ty_commands {
    ty_text build; /* empty if there is nothing to build */
    ty_text run;
    /* The programs that they need, such as "javac", where Tileyard chose them; else NULL. */
    const char *build_tool, *run_tool;
    const ty_bundle_file *weights; /* if the bot is a weights file, which Tileyard itself runs */
    bool needs_copy;               /* files were put right, so it can't run where it lies */
} ty_commands;

/* Each of these may change the bundle. False if memory ran out. */
bool ty_plan_python(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands);
bool ty_plan_c(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands);
bool ty_plan_java(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands);
bool ty_plan_jar(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands);

#endif
