#include "course/tournament/entrants.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/untrusted.h"
#include "course/store/submissions.h"
#include "system/files.h"
#include "tileyard/registry.h"

void ty_entrant_bind(ty_database *store, ty_entrant *entrant, int64_t id) {
    entrant->id = id;
    entrant->arrival = ty_sql(store, "SELECT arrival FROM bots WHERE id = ?", "l", id);
    entrant->contender.name = entrant->submission->name;
    entrant->contender.program = entrant->submission->program;
}

bool ty_entrant_read_files(const ty_entrant *entrant, ty_bundle *bundle, ty_error *error) {
    const char *path = ty_text_string(&entrant->submission->path);
    char hash[TY_DIGEST_SIZE];
    if (!ty_bundle_read(bundle, path, error))
        return false;
    ty_bundle_hash(bundle, hash);
    return strcmp(hash, entrant->submission->hash) == 0 ||
           ty_fail(error, "%s changed while it was being read; run this again", path);
}

const ty_entrant *ty_entrant_find(const ty_tournament *tournament, int64_t id) {
    for (int i = 0; i < tournament->entrant_count; i++)
        if (tournament->entrants[i].id == id)
            return &tournament->entrants[i];
    return NULL;
}

static bool read_class(ty_tournament *tournament, ty_error *error) {
    ty_intake *intake = &tournament->setup.intake;
    intake->one_is_enough = ty_is_solo(tournament->game) || tournament->setup.fixed_count > 0;
    if (!ty_class_read(&tournament->students, intake, error))
        return false;
    return tournament->students.count > 1 || intake->one_is_enough ||
           ty_reject(error, 0,
                     "%s holds only one submission; put a file, folder or zip there for each bot",
                     intake->path);
}

static bool enter_class(ty_tournament *tournament, ty_error *error) {
    ty_class *students = &tournament->students;
    int64_t ids[TY_MAX_SUBMISSIONS];
    if (!ty_class_build(students, &tournament->setup.intake, error) ||
        !ty_class_store(tournament->store, students, ids, error))
        return false;
    for (int i = 0; i < students->count; i++) {
        ty_entrant *entrant = &tournament->entrants[tournament->entrant_count++];
        entrant->submission = &students->submissions[i];
        entrant->is_starter = tournament->setup.marks && ty_can_play(entrant) &&
                              ty_is_untouched_starter(entrant->submission, tournament->game);
        ty_entrant_bind(tournament->store, entrant, ids[i]);
    }
    return true;
}

static bool is_in(const ty_class *list, const ty_submission *except, const char *name) {
    for (const ty_submission *one = list->submissions; one < list->submissions + list->count; one++)
        if (one != except && strcmp(one->name, name) == 0)
            return true;
    return false;
}

static bool is_taken(const ty_tournament *tournament, const ty_submission *bot) {
    return is_in(&tournament->students, bot, bot->name) ||
           is_in(&tournament->fixed_bots, bot, bot->name);
}

/* Its file's name less the ending, unless somebody has that name. */
static void name_fixed_bot(const ty_tournament *tournament, ty_submission *bot, const char *given) {
    ty_path path;
    ty_span_copy(ty_span_of(given), path.text, sizeof path.text);
    for (size_t end = strlen(path.text); end > 1 && path.text[end - 1] == '/'; end--)
        path.text[end - 1] = '\0';
    char whole[TY_FILE_NAME_SIZE];
    ty_copy_printable(ty_path_name(path.text), whole, sizeof whole);
    const size_t ending = ty_is_folder(given) ? 0 : strlen(ty_path_ending(whole));
    ty_span_copy((ty_span){whole, strlen(whole) - ending}, bot->name, sizeof bot->name);
    if (is_taken(tournament, bot))
        snprintf(bot->name, sizeof bot->name, "%s", whole);
    for (int copy = 2; is_taken(tournament, bot); copy++)
        snprintf(bot->name, sizeof bot->name, "%s (%d)", whole, copy);
}

static ty_entrant *add_fixed_entrant(ty_tournament *tournament) {
    ty_entrant *entrant = &tournament->entrants[tournament->entrant_count++];
    entrant->fixed = true;
    entrant->submission = &tournament->fixed_bots.submissions[tournament->fixed_bots.count++];
    return entrant;
}

static bool build_fixed_bot(ty_tournament *tournament, ty_fixed_bot fixed, ty_error *error) {
    ty_entrant *entrant = add_fixed_entrant(tournament);
    ty_submission *bot = entrant->submission;
    entrant->weight = fixed.weight;
    name_fixed_bot(tournament, bot, fixed.bot);
    snprintf(bot->identity, sizeof bot->identity, "fixed/%.*s", TY_FILE_NAME_SIZE + 7, bot->name);
    entrant->contender.strategy = ty_strategy_find(tournament->game, fixed.bot, NULL);
    if (entrant->contender.strategy) {
        snprintf(bot->hash, sizeof bot->hash, "%s %s", fixed.bot, ty_version());
        return true;
    }
    if (!ty_path_exists(fixed.bot))
        return ty_strategy_find(tournament->game, fixed.bot, error);
    ty_text_add(&bot->path, fixed.bot);
    if (!ty_submission_build(bot, tournament->setup.intake.sandbox, error))
        return false;
    return ty_can_play(entrant) || ty_reject(error, 0, "%s", ty_text_string(&bot->detail)) ||
           ty_error_in_file(error, fixed.bot);
}

/* The organiser's own bots keep arrival 0, so they never call for new seeds. */
static void store_fixed_bot(ty_database *store, ty_entrant *entrant) {
    const ty_submission *bot = entrant->submission;
    ty_entrant_bind(store, entrant,
                    ty_sql(store,
                           "INSERT INTO bots (identity, hash, name, fixed) VALUES (?, ?, ?, 1)"
                           " ON CONFLICT DO UPDATE SET fixed = 1 RETURNING id",
                           "sss", bot->identity, bot->hash, bot->name));
}

static int by_lot(const void *a, const void *b) {
    const uint64_t first = ((const ty_entrant *)a)->lot, second = ((const ty_entrant *)b)->lot;
    return (first > second) - (first < second);
}

/* In the order of the names, the games' numbers would give away who is behind each alias. */
static void draw_lots(ty_tournament *tournament) {
    const uint64_t key = ty_database_secret(tournament->store, "alias_key");
    for (int i = 0; i < tournament->entrant_count; i++) {
        ty_entrant *entrant = &tournament->entrants[i];
        entrant->lot = ty_one_way_seed(key, entrant->submission->identity, -1);
    }
    qsort(tournament->entrants, tournament->entrant_count, sizeof(ty_entrant), by_lot);
}

bool ty_entrants_enter(ty_tournament *tournament, ty_error *error) {
    const ty_tournament_setup *setup = &tournament->setup;
    if (!read_class(tournament, error))
        return false;
    const int most_fixed = setup->fixed_count + 1;
    tournament->entrants = calloc(tournament->students.count + most_fixed, sizeof(ty_entrant));
    tournament->fixed_bots.submissions = calloc(most_fixed, sizeof(ty_submission));
    if (!tournament->entrants || !tournament->fixed_bots.submissions)
        return ty_out_of_memory(error);
    bool ok = true;
    for (int i = 0; ok && i < setup->fixed_count; i++)
        ok = build_fixed_bot(tournament, setup->fixed[i], error);
    if (ok && setup->marks)
        ok = ty_starter_build(add_fixed_entrant(tournament)->submission, tournament->game,
                              setup->intake.sandbox, error);
    if (!ok || !enter_class(tournament, error))
        return false;
    for (int i = 0; i < tournament->fixed_bots.count; i++)
        store_fixed_bot(tournament->store, &tournament->entrants[i]);
    const int64_t starter = setup->marks ? tournament->entrants[setup->fixed_count].id : 0;
    draw_lots(tournament);
    tournament->starter = ty_entrant_find(tournament, starter);
    return ty_database_check(tournament->store, error);
}

void ty_entrants_free(ty_tournament *tournament) {
    for (int i = 0; i < tournament->entrant_count; i++)
        ty_text_free(&tournament->entrants[i].newer_problem);
    free(tournament->entrants);
    ty_class_free(&tournament->students);
    ty_class_free(&tournament->fixed_bots);
}
