/* C and C++: one call of the compiler, with every source that is part of the program. */
#include <stdlib.h>

#include "runner/project/file_names.h"
#include "runner/project/library.h"
#include "runner/project/main_file.h"
#include "runner/project/parts.h"
#include "runner/project/plan.h"
#include "runner/project/tokens.h"
#include "system/files.h"

/* Appends the name of each source file that this one #includes, between slashes. */
static void list_included_sources(const ty_bundle_file *file, ty_text *names) {
    static const char *const sources[] = {".c", ".cpp", ".cc", ".cxx", NULL};
    ty_scanner scanner = ty_scanner_for(file);
    for (ty_source_token token, before = {.text = {""}}; ty_next_token(&scanner, &token);
         before = token)
        if (token.kind == TY_STRING_TOKEN && ty_span_equals(before.text, "include")) {
            const ty_path path = ty_path_of(token.text);
            if (ty_has_ending(path.text, sources))
                ty_text_printf(names, "/%s/", ty_path_name(path.text));
        }
}

/* Those with a main of their own are other programs, and one that is #included is there already. */
static void add_sources(const ty_bundle *bundle, const bool *parts, const ty_bundle_file *main_file,
                        ty_text *command) {
    ty_text included = {0};
    for (int i = 0; i < bundle->count; i++)
        if (parts[i] && ty_is_source(bundle->files[i].path) &&
            (&bundle->files[i] == main_file || !ty_has_main_function(&bundle->files[i])))
            list_included_sources(&bundle->files[i], &included);
    for (int i = 0; i < bundle->count; i++) {
        const ty_bundle_file *file = &bundle->files[i];
        const ty_language language = ty_language_of(file);
        if (!parts[i] || (language != TY_C && language != ty_language_of(main_file)))
            continue;
        const ty_path name = ty_path_join(ty_path_join("", ty_path_name(file->path)).text, "");
        if (file != main_file &&
            (ty_has_main_function(file) || strstr(ty_text_string(&included), name.text)))
            continue;
        ty_text_add(command, language == TY_C ? " -x c" : " -x c++");
        ty_shell_path(command, file->path);
    }
    ty_text_add(command, " -x none");
    ty_text_free(&included);
}

/* They come after the system's, so that a student's time.h hides nothing. */
static void add_header_folders(const ty_bundle *bundle, const bool *parts, ty_text *command) {
    static const char *const headers[] = {".h", ".hpp", NULL};
    ty_text word = {0};
    for (int i = 0; i < bundle->count; i++) {
        if (!parts[i] || !ty_has_ending(bundle->files[i].path, headers))
            continue;
        for (ty_path folder = ty_path_parent(bundle->files[i].path); strcmp(folder.text, ".") != 0;
             folder = ty_path_parent(folder.text)) {
            ty_text_clear(&word);
            ty_text_add(&word, " -idirafter");
            ty_shell_path(&word, folder.text);
            if (!strstr(ty_text_string(command), ty_text_string(&word)))
                ty_text_add(command, ty_text_string(&word));
        }
    }
    ty_text_free(&word);
}

static bool asks_for_cpp20(const ty_bundle *bundle) {
    static const char *const recipes[] = {"Makefile", "makefile", "CMakeLists.txt"};
    for (int i = 0; i < TY_COUNT(recipes); i++) {
        const ty_bundle_file *recipe = ty_bundle_find(bundle, recipes[i]);
        const char *text = recipe ? ty_text_string(&recipe->bytes) : "";
        if (strstr(text, "++2") || strstr(text, "CXX_STANDARD 2") || strstr(text, "cxx_std_2"))
            return true;
    }
    return false;
}

bool ty_plan_c(ty_bundle *bundle, ty_bundle_file *main_file, ty_commands *commands) {
    bool *parts = ty_program_parts(bundle, main_file);
    if (!parts)
        return false;
    const bool is_cpp = ty_language_of(main_file) == TY_CPP;
    ty_text *build = &commands->build;
    commands->build_tool = is_cpp ? "c++" : "cc";
    ty_text_printf(build, "%s -O2 -g -I. -Iinclude -o .bot", commands->build_tool);
    if (is_cpp && asks_for_cpp20(bundle))
        ty_text_add(build, " -std=gnu++20");
    add_header_folders(bundle, parts, build);
    add_sources(bundle, parts, main_file, build);
    if (ty_uses_library(bundle))
        ty_text_add(build,
                    " -I" TY_LIBRARY_FOLDER " " TY_LIBRARY_FOLDER "/libtileyard.a" TY_LINK_FLAGS);
    ty_text_add(build, " -lm -pthread");
    ty_text_add(&commands->run, "exec ./.bot");
    free(parts);
    return true;
}
