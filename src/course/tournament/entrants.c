/* Who enters a tournament: the class's submissions, and a gauntlet's fixed bots. */
#include <stdio.h>
#include <stdlib.h>

#include "base/untrusted.h"
#include "course/tournament/tournament.h"
#include "system/files.h"
#include "tileyard/registry.h"

/* The entrant takes over the submission's program and texts. */
static void take_over(ty_entrant *entrant, ty_submission *submission) {
    memcpy(entrant->hash, submission->hash, sizeof entrant->hash);
    ty_text_add(&entrant->path, ty_text_string(&submission->path));
    entrant->contender.program = submission->program;
    entrant->problem = submission->problem;
    entrant->detail = submission->detail;
    submission->program = (ty_program){0};
    submission->problem = submission->detail = (ty_text){0};
}

static bool enter_class(ty_tournament *tournament, int fixed_count, ty_error *error) {
    const ty_tournament_setup *setup = &tournament->setup;
    const char *const own_files[] = {tournament->store->path, NULL};
    const ty_intake intake = {.path = setup->submissions,
                              .own_files = own_files,
                              .one_is_enough = ty_is_solo(tournament->game) || fixed_count > 0,
                              .sandbox = setup->sandbox,
                              .jobs = setup->jobs,
                              .progress = setup->progress,
                              .context = setup->context};
    ty_class *students = &tournament->students;
    if (!ty_class_read(students, &intake, error))
        return false;
    if (students->count == 1 && !intake.one_is_enough)
        return ty_reject(
            error, 0, "%s holds only one submission; put a file, folder or zip there for each bot",
            setup->submissions);
    if (!ty_class_build(students, &intake, error))
        return false;
    tournament->entrants = calloc(students->count + fixed_count, sizeof(ty_entrant));
    if (!tournament->entrants)
        return ty_out_of_memory(error);
    for (int i = 0; i < students->count; i++) {
        ty_entrant *entrant = &tournament->entrants[tournament->entrant_count++];
        entrant->submission = &students->submissions[i];
        memcpy(entrant->name, entrant->submission->name, sizeof entrant->name);
        take_over(entrant, &students->submissions[i]);
    }
    return true;
}

static bool is_taken(const ty_tournament *tournament, const ty_entrant *entrant) {
    for (const ty_entrant *earlier = tournament->entrants; earlier < entrant; earlier++)
        if (strcmp(earlier->name, entrant->name) == 0)
            return true;
    return false;
}

/* Its file's name less the ending, unless a student has that name. */
static void name_fixed_bot(const ty_tournament *tournament, ty_entrant *entrant, const char *bot) {
    ty_path path;
    ty_span_copy(ty_span_of(bot), path.text, sizeof path.text);
    for (size_t end = strlen(path.text); end > 1 && path.text[end - 1] == '/'; end--)
        path.text[end - 1] = '\0';
    char whole[NAME_MAX + 1];
    ty_copy_printable(ty_path_name(path.text), whole, sizeof whole);
    const size_t ending = ty_is_folder(bot) ? 0 : strlen(ty_path_ending(whole));
    ty_span_copy((ty_span){whole, strlen(whole) - ending}, entrant->name, sizeof entrant->name);
    if (is_taken(tournament, entrant))
        snprintf(entrant->name, sizeof entrant->name, "%s", whole);
    for (int copy = 2; is_taken(tournament, entrant); copy++)
        snprintf(entrant->name, sizeof entrant->name, "%s (%d)", whole, copy);
}

static bool enter_fixed_bot(ty_tournament *tournament, const char *bot, ty_error *error) {
    ty_entrant *entrant = &tournament->entrants[tournament->entrant_count++];
    entrant->fixed = true;
    name_fixed_bot(tournament, entrant, bot);
    entrant->contender.strategy = ty_strategy_find(tournament->game, bot, NULL);
    if (entrant->contender.strategy) {
        snprintf(entrant->hash, sizeof entrant->hash, "%s %s", bot, ty_version());
        return true;
    }
    if (!ty_path_exists(bot))
        return ty_strategy_find(tournament->game, bot, error);
    ty_submission files = {0};
    ty_text_add(&files.path, bot);
    bool ok = ty_submission_build(&files, tournament->setup.sandbox, error);
    if (ok && files.problem.length)
        ok = ty_reject(error, 0, "%s", ty_text_string(&files.detail)) ||
             ty_error_in_file(error, bot);
    take_over(entrant, &files);
    ty_submission_free(&files);
    return ok;
}

static int by_lot(const void *a, const void *b) {
    const uint64_t first = ((const ty_entrant *)a)->lot, second = ((const ty_entrant *)b)->lot;
    return (first > second) - (first < second);
}

/* In the order of the names, the games' numbers would give away who is behind each alias. */
static void draw_lots(ty_tournament *tournament) {
    for (int i = 0; i < tournament->entrant_count; i++)
        tournament->entrants[i].lot =
            ty_one_way_seed(tournament->alias_key, tournament->entrants[i].name, -1);
    qsort(tournament->entrants, tournament->entrant_count, sizeof(ty_entrant), by_lot);
}

bool ty_entrants_enter(ty_tournament *tournament, ty_error *error) {
    const char *const *fixed = tournament->setup.fixed;
    int fixed_count = 0;
    while (fixed[fixed_count])
        fixed_count++;
    bool ok = enter_class(tournament, fixed_count, error);
    for (int i = 0; ok && i < fixed_count; i++)
        ok = enter_fixed_bot(tournament, fixed[i], error);
    if (!ok)
        return false;
    draw_lots(tournament);
    for (int i = 0; i < tournament->entrant_count; i++) {
        ty_entrant *entrant = &tournament->entrants[i];
        entrant->contender.name = entrant->name;
        entrant->id = ty_sql(tournament->store,
                             "INSERT INTO bots (name, hash) VALUES (?, ?)"
                             " ON CONFLICT DO UPDATE SET name = name RETURNING id",
                             "ss", entrant->name, entrant->hash);
    }
    return ty_database_check(tournament->store, error);
}
