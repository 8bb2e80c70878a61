#include "runner/project/main_file.h"

#include <stdlib.h>

#include "runner/project/file_names.h"
#include "runner/project/manifest.h"
#include "runner/project/tokens.h"
#include "system/files.h"
#include "tileyard/network.h"

enum { MAX_LINKED_FILES = 500 /* since each is compared with each */ };

/* What speaks for a file, the weightiest first. The first merit that differs decides. */
enum {
    IS_LIKELY, /* it shows some sign of being a main file, and is no test or old version */
    RUNS,      /* it starts something, and either talks or has a main file's name */
    IS_NAMED,
    IS_LAUNCHER,
    TALKS, /* it reads standard input, or imports a file that does */
    READS,
    IS_NOT_IMPORTED,
    NAME_RANK,
    IS_NOT_SET_APART,
    HEIGHT,
    IS_NEWER,
    IS_SOURCE,
    MERITS
};

typedef struct candidate {
    ty_bundle_file *file;
    ty_language language;
    bool starts, reads, talks, is_imported;
    ty_text imports; /* the names of the modules that it imports, each between two slashes */
    int merits[MERITS];
} candidate;

ty_language ty_language_of(const ty_bundle_file *file) {
    static const struct {
        const char *ending;
        ty_language language;
    } endings[] = {{".py", TY_PYTHON},      {".js", TY_JAVASCRIPT}, {".mjs", TY_JAVASCRIPT},
                   {".cjs", TY_JAVASCRIPT}, {".c", TY_C},           {".cpp", TY_CPP},
                   {".cc", TY_CPP},         {".cxx", TY_CPP},       {".java", TY_JAVA},
                   {".jar", TY_JAR},        {".sh", TY_SHELL}};
    if (ty_is_weights_file(file->bytes.data, file->bytes.length))
        return TY_WEIGHTS;
    for (int i = 0; i < TY_COUNT(endings); i++)
        if (ty_span_is(ty_span_of(ty_path_ending(file->path)), endings[i].ending))
            return endings[i].language;
    const char *start = ty_text_string(&file->bytes);
    const bool is_executable = strncmp(start, "#!", 2) == 0 || strncmp(start, "\177ELF", 4) == 0;
    return is_executable ? TY_EXECUTABLE : TY_NO_LANGUAGE;
}

static bool is_compiled(ty_language language) {
    return language == TY_C || language == TY_CPP || language == TY_JAVA;
}

bool ty_has_main_function(const ty_bundle_file *file) {
    static const char *const conditions[] = {"if", "ifdef", NULL};
    static const char *const types[] = {"int", "void", "auto", "signed", "int32_t", NULL};
    ty_scanner scanner = ty_scanner_for(file);
    int open_conditions = 0;
    for (ty_source_token token, before = {.text = {""}}; ty_next_token(&scanner, &token);
         before = token) {
        if (ty_span_equals(before.text, "#") && ty_span_find(token.text, conditions) >= 0)
            open_conditions++;
        if (ty_span_equals(before.text, "#") && ty_span_equals(token.text, "endif"))
            open_conditions -= open_conditions > 0;
        if (open_conditions == 0 && ty_span_equals(token.text, "main") &&
            (token.is_unindented || ty_span_find(before.text, types) >= 0) &&
            ty_scanner_sees(scanner, "("))
            return true;
    }
    return false;
}

static bool reads_input(const ty_bundle_file *file, ty_language language) {
    static const char *const script[] = {"stdin",        "/dev/stdin",       "input (",
                                         "fileinput",    "open ( 0",         "read ( 0",
                                         "readSync ( 0", "readFileSync ( 0", NULL};
    static const char *const compiled[] = {"stdin",    "cin",          "scanf (",     "getchar (",
                                           "read ( 0", "STDIN_FILENO", "System . in", NULL};
    static const char *const shell[] = {"read", NULL};
    if (language == TY_JAR || language == TY_EXECUTABLE || language == TY_WEIGHTS)
        return false;
    return ty_source_has(file, language == TY_SHELL    ? shell
                               : is_compiled(language) ? compiled
                                                       : script);
}

/* Whether a Python file does more than define things: a loop, an `if` or a call at its margin. */
static bool has_statements(const ty_bundle_file *file) {
    static const char *const statements[] = {"if", "for", "while", "try", "with", "raise", NULL};
    ty_scanner scanner = ty_scanner_for(file);
    for (ty_source_token token; ty_next_token(&scanner, &token);)
        if (token.is_unindented && token.kind == TY_WORD_TOKEN &&
            (ty_span_find(token.text, statements) >= 0 || ty_scanner_sees(scanner, "(") ||
             (!ty_span_equals(token.text, "from") && ty_scanner_sees(scanner, "."))))
            return true;
    return false;
}

/* 0 unless it is called index, __main__, main or bot, of which the last ranks highest. */
static int name_rank(const ty_bundle_file *file) {
    static const char *const stems[] = {"index", "__main__", "main", "bot", NULL};
    return 1 + ty_span_find(ty_file_stem(file->path), stems);
}

static bool starts_something(const ty_bundle_file *file, ty_language language) {
    static const char *const exports[] = {"module . exports", "exports .", "export", NULL};
    static const char *const guards[] = {"require . main", "import . meta", NULL};
    if (is_compiled(language))
        return ty_has_main_function(file);
    if (name_rank(file) && !ty_span_is(ty_file_stem(file->path), "bot"))
        return true;
    if (language == TY_JAVASCRIPT)
        return !ty_source_has(file, exports) || ty_source_has(file, guards);
    return language != TY_PYTHON || has_statements(file);
}

bool ty_is_main_file(const ty_bundle_file *file) {
    const ty_language language = ty_language_of(file);
    return is_compiled(language) ? ty_has_main_function(file)
                                 : language != TY_NO_LANGUAGE && reads_input(file, language);
}

/* A run.sh that only starts the bot. Many others compile, install or start a match instead. */
static bool is_launcher(const ty_bundle_file *file) {
    static const char *const names[] = {"run.sh", "start.sh", NULL};
    static const char *const starts[] = {"python3", "node", "java - jar", NULL};
    static const char *const prepares[] = {"tileyard", "pip",    "pip3",  "activate", "npm",
                                           "mvn",      "gradle", "javac", "make",     NULL};
    return ty_span_find(ty_span_of(file->path), names) >= 0 && ty_source_has(file, starts) &&
           !ty_source_has(file, prepares);
}

static void list_imports(candidate *one) {
    static const char *const keywords[] = {"import", "from", "require", NULL};
    ty_scanner scanner = ty_scanner_for(one->file);
    int line = 0;
    for (ty_source_token token; ty_next_token(&scanner, &token);) {
        if (token.kind == TY_WORD_TOKEN && ty_span_find(token.text, keywords) >= 0) {
            line = token.line;
        } else if (token.line == line && token.kind != TY_SYMBOL_TOKEN) {
            const ty_path module = ty_path_of(token.text);
            ty_text_printf(&one->imports, "/%.*s/", TY_SPAN(ty_file_stem(module.text)));
        }
    }
}

static bool imports(const candidate *importer, const candidate *module) {
    if (importer == module || importer->language != module->language)
        return false;
    const ty_span stem = ty_file_stem(module->file->path);
    const char *list = ty_text_string(&importer->imports);
    for (const char *at = list; (at = strchr(at, '/')); at++)
        if (strncmp(at + 1, stem.data, stem.length) == 0 && at[1 + stem.length] == '/')
            return true;
    return false;
}

static void follow_imports(candidate *all, int count) {
    for (bool changed = true; changed;) {
        changed = false;
        for (candidate *importer = all; importer < all + count; importer++)
            for (const candidate *module = all; !importer->talks && module < all + count; module++)
                if (module->talks && imports(importer, module))
                    changed = importer->talks = true;
    }
    for (const candidate *importer = all; importer < all + count; importer++)
        if (importer->talks && importer->starts && !ty_is_set_apart(importer->file->path))
            for (candidate *module = all; module < all + count; module++)
                module->is_imported = module->is_imported || imports(importer, module);
}

static void weigh(candidate *one) {
    static const char *const library_folders[] = {"lib", "libs", NULL};
    const char *path = one->file->path;
    const bool compiled = is_compiled(one->language), launches = is_launcher(one->file);
    /* Beside a main.py or a main.c, bot.py or bot.c is often only a helper. */
    const bool is_helper = compiled ? !one->starts : one->is_imported && !one->talks;
    const bool named = name_rank(one->file) && !is_helper && one->language != TY_EXECUTABLE;
    const bool shows_signs = compiled ? one->starts : named || launches || one->talks;
    const bool is_whole_jar = one->language == TY_JAR && !ty_lies_in(path, library_folders);
    int *merits = one->merits;
    merits[IS_LIKELY] = shows_signs && !ty_is_set_apart(path);
    merits[RUNS] = shows_signs && one->starts;
    merits[IS_NAMED] = named;
    merits[IS_LAUNCHER] = launches;
    merits[TALKS] = one->talks || is_whole_jar;
    merits[READS] = one->reads || is_whole_jar;
    merits[IS_NOT_IMPORTED] = !one->is_imported;
    merits[NAME_RANK] = named ? name_rank(one->file) : 0;
    merits[IS_NOT_SET_APART] = !ty_is_set_apart(path);
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        merits[HEIGHT]--;
    merits[IS_NEWER] = ty_is_marked_newer(path);
    merits[IS_SOURCE] = ty_is_source(path);
}

static int compare(const candidate *a, const candidate *b) {
    for (int merit = 0; merit < MERITS; merit++)
        if (a->merits[merit] != b->merits[merit])
            return a->merits[merit] - b->merits[merit];
    return 0;
}

static int list_candidates(ty_bundle *bundle, candidate *all) {
    static const char *const packages[] = {TY_PACKAGES_FOLDER, NULL};
    int count = 0;
    for (ty_bundle_file *file = bundle->files; file < bundle->files + bundle->count; file++) {
        const ty_language language = ty_language_of(file);
        if (language == TY_NO_LANGUAGE || ty_lies_in(file->path, packages))
            continue;
        candidate *one = &all[count++];
        *one = (candidate){file, language, starts_something(file, language)};
        one->reads = reads_input(file, language);
        one->talks = one->reads || language == TY_WEIGHTS;
        if (language == TY_PYTHON || language == TY_JAVASCRIPT)
            list_imports(one);
    }
    return count;
}

static void reject_no_program(const ty_bundle *bundle, ty_error *error) {
    const ty_bundle_file *shown = &bundle->files[0];
    for (int i = bundle->count - 1; i >= 0; i--)
        if (!ty_is_document(bundle->files[i].path))
            shown = &bundle->files[i];
    ty_reject(error, 0,
              "it holds no program, only %.200s%s: hand in a .py, .js, .c, .cpp or .java file, or "
              "add a " TY_MANIFEST " with a run: line",
              shown->path, bundle->count > 1 ? " and other files" : "");
}

static ty_bundle_file *choose(const candidate *all, int count, ty_error *error) {
    const candidate *best = all;
    for (int i = 1; i < count; i++)
        if (compare(&all[i], best) > 0)
            best = &all[i];
    const char *rivals[TY_MAX_RIVALS];
    int rival_count = 0;
    for (int i = 0; i < count && rival_count < TY_MAX_RIVALS; i++)
        if (compare(&all[i], best) == 0)
            rivals[rival_count++] = all[i].file->path;
    return rival_count == 1 || ty_reject_rivals(rivals, rival_count, error) ? best->file : NULL;
}

ty_bundle_file *ty_find_main_file(ty_bundle *bundle, ty_error *error) {
    candidate *all = calloc(bundle->count, sizeof *all);
    if (!all) {
        ty_out_of_memory(error);
        return NULL;
    }
    const int count = list_candidates(bundle, all);
    if (count <= MAX_LINKED_FILES)
        follow_imports(all, count);
    for (int i = 0; i < count; i++) {
        weigh(&all[i]);
        ty_text_free(&all[i].imports);
    }
    if (count == 0)
        reject_no_program(bundle, error);
    ty_bundle_file *chosen = count ? choose(all, count, error) : NULL;
    free(all);
    return chosen;
}
