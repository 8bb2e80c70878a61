#include "course/tournament/entrants.h"

#include "runner/starter.h"
#include "system/files.h"

/* They all play one strategy, so marks use the quickest that this machine can run. */
static const char *const languages[] = {"c", "javascript", "python", "java"};

static bool build_in(const char *language, ty_submission *starter, const ty_game *game,
                     const ty_sandbox *sandbox, ty_error *error) {
    ty_text source = {0};
    ty_bundle bundle = {0};
    const char *name;
    ty_bundle_file *file = ty_starter_write(language, game, &source, &name, error)
                               ? ty_bundle_add(&bundle, name, source.length, error)
                               : NULL;
    if (file)
        ty_text_add_bytes(&file->bytes, source.data, source.length);
    ty_path folder;
    const bool ok = file && ty_bundle_snapshot(&bundle, &folder, error);
    ty_bundle_free(&bundle);
    ty_text_free(&source);
    if (!ok)
        return false;
    ty_text_add(&starter->path, folder.text);
    return ty_submission_build(starter, sandbox, error) &&
           (!starter->problem.length ||
            ty_fail(error, "the starter %s: %s", starter->problem.data, starter->detail.data)) &&
           ty_program_check_tool(&starter->program, error);
}

bool ty_starter_build(ty_submission *starter, const ty_game *game, const ty_sandbox *sandbox,
                      ty_error *error) {
    ty_error cause = {0};
    for (int i = 0; i < TY_COUNT(languages); i++) {
        ty_submission_free(starter);
        *starter = (ty_submission){.identity = "fixed//starter", .name = "the starter"};
        if (build_in(languages[i], starter, game, sandbox, i == 0 ? &cause : &(ty_error){0}))
            return true;
    }
    return ty_fail(error, "marks are measured against the starter, which can't be run here: %s",
                   cause.message);
}

bool ty_starter_code(ty_common_code *code, const ty_game *game, ty_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < TY_COUNT(languages); i++) {
        ty_bundle_file file = {0};
        const char *name = "";
        ok = ty_starter_write(languages[i], game, &file.bytes, &name, error);
        file.path = (char *)name;
        ok = ok && (ty_common_code_add(code, &file) || ty_out_of_memory(error));
        ty_text_free(&file.bytes);
    }
    return ok;
}

/* An editor may have changed the line ends. */
static bool has_same_lines(const ty_text *a, const ty_text *b) {
    const char *first = ty_text_string(a), *second = ty_text_string(b);
    for (;; first++, second++) {
        first += strspn(first, "\r");
        if (*first != *second || !*first)
            return *first == *second;
    }
}

static bool is_starter_source(const ty_text *bytes, const ty_game *game) {
    bool found = false;
    for (int i = 0; !found && i < TY_COUNT(languages); i++) {
        ty_text source = {0};
        const char *name;
        found = ty_starter_write(languages[i], game, &source, &name, NULL) &&
                has_same_lines(bytes, &source);
        ty_text_free(&source);
    }
    return found;
}

bool ty_is_untouched_starter(const ty_submission *submission, const ty_game *game) {
    static const char *const documents[] = {".pdf", ".md", ".txt", ".docx", ".odt", NULL};
    ty_bundle bundle = {0};
    int starters = 0, others = 0;
    const bool readable = ty_bundle_read(&bundle, ty_text_string(&submission->path), NULL);
    for (int i = 0; readable && !others && i < bundle.count; i++) {
        const ty_bundle_file *file = &bundle.files[i];
        if (is_starter_source(&file->bytes, game))
            starters++;
        else if (ty_span_find(ty_span_of(ty_path_ending(file->path)), documents) < 0)
            others++;
    }
    ty_bundle_free(&bundle);
    return starters > 0 && others == 0;
}
