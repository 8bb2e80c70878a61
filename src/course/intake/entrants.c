/* From a folder as a course site exports it to a list of built bots. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "course/tournament/tournament.h"
#include "runner/language.h"
#include "runner/pool.h"
#include "system/files.h"
#include "tileyard/registry.h"

typedef struct listing {
    struct dirent **names;
    int count;
} listing;

static int is_wanted(const struct dirent *entry) {
    return !ty_is_litter(ty_span_of(entry->d_name));
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void free_listing(listing *list) {
    for (int i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (listing){0};
}

static bool is_a_bot(const char *path) {
    ty_bundle bundle = {0};
    const bool is_one = ty_bundle_read(&bundle, path, NULL) && ty_is_one_bot(&bundle);
    ty_bundle_free(&bundle);
    return is_one;
}

static bool unzip_class(ty_path *folder, ty_error *error) {
    const ty_path zip = *folder;
    ty_bundle bundle = {0};
    const bool ok =
        ty_bundle_read(&bundle, zip.text, error) && ty_bundle_snapshot(&bundle, folder, error);
    ty_bundle_free(&bundle);
    return ok || ty_error_in_file(error, zip.text);
}

/* Goes into a folder or zip that wraps the whole class. Only where one bot can be a tournament by
 * itself may the lone entry be a submission instead. */
static bool list_class(const ty_tournament *tournament, ty_path *folder, listing *list,
                       ty_error *error) {
    const bool one_is_enough = ty_is_solo(tournament->game) || tournament->setup.fixed[0];
    for (int depth = 0;; depth++) {
        if (ty_is_zip(folder->text) && !ty_is_folder(folder->text) && !unzip_class(folder, error))
            return false;
        const int count = scandir(folder->text, &list->names, is_wanted, by_bytes);
        if (count < 0)
            return ty_reject(error, 0, "can't read the folder of submissions %s: %s", folder->text,
                             strerror(errno));
        list->count = count;
        if (count != 1 || depth == TY_MAX_BUNDLE_DEPTH)
            return true;
        const ty_path inner = ty_path_join(folder->text, list->names[0]->d_name);
        const bool wraps = ty_is_folder(inner.text) || ty_is_zip(inner.text);
        if (!wraps || (one_is_enough && is_a_bot(inner.text)))
            return true;
        *folder = inner;
        free_listing(list);
    }
}

static void name_entrant(ty_entrant *entrant, bool with_ending) {
    ty_path path;
    ty_span_copy(ty_span_of(ty_text_string(&entrant->path)), path.text, sizeof path.text);
    while (strlen(path.text) > 1 && path.text[strlen(path.text) - 1] == '/')
        path.text[strlen(path.text) - 1] = '\0';
    const bool is_file = ty_path_exists(path.text) && !ty_is_folder(path.text);
    const char *whole = ty_path_name(path.text);
    const size_t ending = is_file && !with_ending ? strlen(ty_path_ending(whole)) : 0;
    ty_text decoded = {0}, name = {0};
    ty_text_decode(&decoded, whole, strlen(whole) - ending);
    ty_text_add_printable(&name, ty_text_string(&decoded));
    ty_span_copy(ty_span_of(ty_text_string(&name)), entrant->name, NAME_MAX - strlen(" (1000)"));
    ty_text_free(&decoded);
    ty_text_free(&name);
}

static bool is_taken(const ty_tournament *tournament, int before, const char *name) {
    for (int i = 0; i < before; i++)
        if (strcmp(tournament->entrants[i].name, name) == 0)
            return true;
    return false;
}

/* Of ana.c and ana.py the first is "ana", and the second keeps its ending. */
static void add_entrant(ty_tournament *tournament, const char *path, bool fixed) {
    const int index = tournament->entrant_count++;
    ty_entrant *entrant = &tournament->entrants[index];
    entrant->fixed = fixed;
    ty_text_add(&entrant->path, path);
    name_entrant(entrant, false);
    if (is_taken(tournament, index, entrant->name))
        name_entrant(entrant, true);
    const size_t length = strlen(entrant->name);
    for (int copy = 2; is_taken(tournament, index, entrant->name); copy++)
        snprintf(entrant->name + length, sizeof entrant->name - length, " (%d)", copy);
}

static bool is_results_file(const ty_tournament *tournament, const char *path) {
    ty_path real;
    const char *results = sqlite3_db_filename(tournament->store->db, "main");
    if (!realpath(path, real.text) || strncmp(real.text, results, strlen(results)) != 0)
        return false;
    static const char *const companions[] = {"", "-wal", "-shm", "-journal", NULL};
    return ty_span_find(ty_span_of(real.text + strlen(results)), companions) >= 0;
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

static bool find_entrants(ty_tournament *tournament, ty_error *error) {
    const ty_tournament_setup *setup = &tournament->setup;
    int fixed_count = 0;
    while (setup->fixed[fixed_count])
        fixed_count++;
    ty_path folder;
    ty_span_copy(ty_span_of(setup->submissions), folder.text, sizeof folder.text);
    listing list = {0};
    bool ok = list_class(tournament, &folder, &list, error);
    if (ok && list.count + fixed_count > TY_MAX_ENTRANTS)
        ok = ty_reject(error, 0, "%s holds %d submissions, and the limit is %d", setup->submissions,
                       list.count, TY_MAX_ENTRANTS - fixed_count);
    if (ok && !(tournament->entrants = calloc(list.count + fixed_count + 1, sizeof(ty_entrant))))
        ok = ty_out_of_memory(error);
    for (int i = 0; ok && tournament->entrants && i < list.count; i++) {
        const ty_path path = ty_path_join(folder.text, list.names[i]->d_name);
        if (!is_results_file(tournament, path.text) &&
            !ty_path_exists(ty_path_join(path.text, TY_REPORT_MARK).text))
            add_entrant(tournament, path.text, false);
    }
    free_listing(&list);
    const int least = ty_is_solo(tournament->game) || fixed_count ? 1 : 2;
    if (ok && tournament->entrant_count < least)
        return ty_reject(error, 0, "%s holds %s; put a file, folder or zip there for each bot",
                         setup->submissions,
                         tournament->entrant_count ? "only one submission" : "no submissions");
    for (int i = 0; ok && tournament->entrants && i < fixed_count; i++)
        add_entrant(tournament, setup->fixed[i], true);
    return ok;
}

static bool build(const ty_tournament *tournament, ty_entrant *entrant, ty_error *error) {
    const char *path = ty_text_string(&entrant->path);
    ty_contender *contender = &entrant->contender;
    contender->name = entrant->name;
    if (entrant->fixed && (contender->strategy = ty_strategy_find(tournament->game, path, NULL))) {
        snprintf(entrant->hash, sizeof entrant->hash, "%s %s", path, ty_version());
        return true;
    }
    if (entrant->fixed && !ty_path_exists(path))
        return ty_strategy_find(tournament->game, path, error);
    ty_bundle bundle = {0};
    bool ok = ty_bundle_read(&bundle, path, error);
    if (ok)
        ty_bundle_hash(&bundle, entrant->hash);
    ok = ok && ty_program_build(&contender->program, &bundle, tournament->setup.sandbox, error);
    ty_bundle_free(&bundle);
    return ok;
}

typedef struct building {
    ty_tournament *tournament;
    int begun, done;
} building;

static bool next_entrant(void *context, void *job, ty_error *error) {
    (void)error;
    building *work = context;
    if (work->begun == work->tournament->entrant_count)
        return false;
    *(ty_entrant **)job = &work->tournament->entrants[work->begun++];
    return true;
}

static bool build_entrant(const void *context, void *job, ty_error *error) {
    ty_entrant *entrant = *(ty_entrant **)job;
    ty_error cause = {0};
    if (build(((const building *)context)->tournament, entrant, &cause))
        return true;
    if (cause.kind != TY_BAD_INPUT || entrant->fixed) {
        *error = cause;
        return entrant->fixed && ty_path_exists(ty_text_string(&entrant->path)) &&
               ty_error_in_file(error, ty_text_string(&entrant->path));
    }
    const ty_program *program = &entrant->contender.program;
    ty_text_add(&entrant->problem, program->failed_to_build ? "didn't build" : "can't be run");
    ty_error_write(&cause, &entrant->detail);
    ty_text_add_char(&entrant->detail, '\n');
    ty_text_add(&entrant->detail, ty_text_string(&program->build_log));
    return true;
}

static bool count_entrant(void *context, void *job, ty_error *error) {
    (void)job, (void)error;
    building *work = context;
    ty_tournament_progress(work->tournament, "building", ++work->done,
                           work->tournament->entrant_count);
    return true;
}

bool ty_entrants_enter(ty_tournament *tournament, ty_error *error) {
    static const ty_work work = {sizeof(ty_entrant *), next_entrant, build_entrant, count_entrant};
    building progress = {.tournament = tournament};
    if (!find_entrants(tournament, error))
        return false;
    draw_lots(tournament);
    if (!ty_pool_run(&work, &progress, tournament->setup.jobs, error))
        return false;
    for (int i = 0; i < tournament->entrant_count; i++) {
        ty_entrant *entrant = &tournament->entrants[i];
        entrant->id = ty_sql(tournament->store,
                             "INSERT INTO bots (name, hash) VALUES (?, ?)"
                             " ON CONFLICT DO UPDATE SET name = name RETURNING id",
                             "ss", entrant->name, entrant->hash);
    }
    return ty_database_check(tournament->store, error);
}
