#include "course/tournament/distributed.h"

#include <stdlib.h>

#include "course/tournament/entrants.h"
#include "course/tournament/schedule.h"
#include "runner/pool.h"
#include "system/files.h"
#include "tileyard/registry.h"

static bool print_bundle(const ty_entrant *entrant, ty_line_printer *print, ty_error *error) {
    ty_bundle bundle = {0};
    ty_path folder;
    bool ok = ty_entrant_read_files(entrant, &bundle, error) &&
              ty_bundle_snapshot(&bundle, &folder, error);
    ty_bundle_free(&bundle);
    if (!ok)
        return false;
    ty_text line = {0};
    ty_text_add(&line, "{\"type\":\"bot\"");
    ty_json_string(&line, "hash", entrant->submission->hash);
    ty_json_string(&line, "path", folder.text);
    ty_text_add(&line, "}\n");
    ok = print(&line, error);
    ty_text_free(&line);
    return ok;
}

static void write_entrants(const ty_pairing *pairing, ty_text *out) {
    ty_json_open(out, "needs", '[');
    for (int team = 0; team < 2 && pairing->entrants[team]; team++)
        if (!pairing->entrants[team]->contender.strategy)
            ty_json_string(out, NULL, pairing->entrants[team]->submission->hash);
    ty_json_close(out, ']');
    ty_json_open(out, "bots", '[');
    for (int team = 0; team < 2 && pairing->entrants[team]; team++) {
        const ty_entrant *entrant = pairing->entrants[team];
        const ty_strategy *strategy = entrant->contender.strategy;
        ty_json_open(out, NULL, '{');
        ty_json_string(out, "name", entrant->submission->name);
        ty_json_string(out, strategy ? "built_in" : "hash",
                       strategy ? strategy->name : entrant->submission->hash);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}

static int runtime_count(const ty_sandbox *sandbox) { return sandbox ? sandbox->runtime_count : 0; }

static void write_game(const ty_tournament *tournament, const ty_pairing *pairing, ty_text *out) {
    const ty_limits *limits = &tournament->setup.limits;
    ty_text_add(out, "{\"type\":\"game\"");
    ty_json_int(out, "format", TY_DISTRIBUTED_FORMAT);
    ty_ticket_write(&pairing->ticket, out);
    write_entrants(pairing, out);
    ty_json_string(out, "version", ty_version());
    ty_json_string(out, "game", tournament->game->name);
    ty_json_int(out, "seed", (int64_t)pairing->seed);
    ty_json_int(out, "step_ms", limits->step_ms);
    ty_json_int(out, "start_ms", limits->start_ms);
    ty_json_int(out, "max_faults", limits->max_faults);
    ty_json_int(out, "memory_mb", limits->memory_mb);
    ty_json_bool(out, "cpu_only", limits->cpu_only);
    ty_json_bool(out, "sandbox", ty_is_confined(tournament->setup.intake.sandbox));
    ty_json_int(out, "runtimes", runtime_count(tournament->setup.intake.sandbox));
    ty_text level = {0};
    ty_level_write(pairing->level, true, &level);
    ty_json_string(out, "level", ty_text_string(&level));
    ty_text_free(&level);
    ty_text_add(out, "}\n");
}

static bool is_first_copy(const ty_tournament *tournament, const ty_entrant *entrant) {
    for (const ty_entrant *other = tournament->entrants; other < entrant; other++)
        if (ty_can_play(other) && strcmp(other->submission->hash, entrant->submission->hash) == 0)
            return false;
    return true;
}

bool ty_plan_print(const ty_tournament *tournament, ty_line_printer *print, ty_error *error) {
    ty_pairing pairing = {0};
    bool more = ty_next_pairing(tournament, &pairing), ok = true;
    for (int i = 0; more && ok && i < tournament->entrant_count; i++) {
        const ty_entrant *entrant = &tournament->entrants[i];
        if (ty_can_play(entrant) && !entrant->contender.strategy &&
            is_first_copy(tournament, entrant))
            ok = print_bundle(entrant, print, error);
    }
    ty_text line = {0};
    for (; ok && more; more = ty_next_pairing(tournament, &pairing)) {
        write_game(tournament, &pairing, &line);
        ok = print(&line, error);
    }
    ty_text_free(&line);
    return ok && ty_database_check(tournament->store, error);
}

/* A bundle that this worker has already checked and built. */
typedef struct known_bot {
    char hash[TY_DIGEST_SIZE];
    ty_program program;
    struct known_bot *next;
} known_bot;

typedef struct working {
    const ty_worker *worker;
    known_bot *known;
    int line;
} working;

typedef struct worker_game {
    ty_json *line;
    ty_level *level;
    ty_contender contenders[2]; /* their programs are borrowed */
    ty_contest contest;
    ty_record record;
} worker_game;

/* A machine without Node, say, must stop, and not make the bots that need it forfeit. */
static bool build_known(const ty_worker *worker, known_bot *bot, ty_error *error) {
    ty_text path = {0};
    ty_text_printf(&path, "%s/%s", worker->bundles, bot->hash);
    if (!ty_path_exists(ty_text_string(&path)))
        ty_text_add(&path, ".zip");
    ty_bundle bundle = {0};
    char digest[TY_DIGEST_SIZE] = "";
    bool ok = ty_bundle_read(&bundle, ty_text_string(&path), error);
    if (ok)
        ty_bundle_hash(&bundle, digest);
    if (ok && strcmp(digest, bot->hash) != 0)
        ok = ty_reject(error, 0, "its files don't match its hash; ship it again");
    ok = ok && ty_program_build(&bot->program, &bundle, worker->sandbox, error) &&
         ty_program_check_tool(&bot->program, error);
    if (!ok)
        ty_error_in_file(error, ty_text_string(&path));
    ty_bundle_free(&bundle);
    ty_text_free(&path);
    return ok;
}

static bool find_contender(working *work, const ty_game *game, const ty_json *bot,
                           ty_contender *contender, ty_error *error) {
    const char *built_in = ty_json_get_string(bot, "built_in");
    const char *hash = ty_json_get_string(bot, "hash");
    contender->name = ty_json_get_string(bot, "name");
    if (contender->name && built_in)
        return (contender->strategy = ty_strategy_find(game, built_in, error));
    if (!contender->name || !hash || strlen(hash) != TY_DIGEST_SIZE - 1 ||
        hash[strspn(hash, "0123456789abcdef")])
        return ty_reject(error, 0, "each of a game's bots needs a name and a hash");
    known_bot *known = work->known;
    while (known && strcmp(known->hash, hash) != 0)
        known = known->next;
    if (!known) {
        if (!(known = calloc(1, sizeof *known)))
            return ty_out_of_memory(error);
        memcpy(known->hash, hash, sizeof known->hash);
        known->next = work->known;
        work->known = known;
        if (!build_known(work->worker, known, error))
            return false;
    }
    contender->program = known->program;
    return true;
}

static bool read_game(working *work, worker_game *job, ty_error *error) {
    const ty_json *line = job->line, *seed = ty_json_get(line, "seed");
    const char *name = ty_json_get_string(line, "game"), *level = ty_json_get_string(line, "level");
    const char *version = ty_json_get_string(line, "version");
    ty_limits limits = {.cpu_only = ty_json_is_true(line, "cpu_only")};
    if (!name || !level || !version || !seed || !seed->is_integer ||
        !ty_ticket_read(line, &job->record.ticket) ||
        !ty_json_get_int(line, "step_ms", 1, INT32_MAX, &limits.step_ms) ||
        !ty_json_get_int(line, "start_ms", 1, INT32_MAX, &limits.start_ms) ||
        !ty_json_get_int(line, "max_faults", 1, INT32_MAX, &limits.max_faults) ||
        !ty_json_get_int(line, "memory_mb", 0, INT32_MAX / 2, &limits.memory_mb))
        return ty_reject(error, 0,
                         "this game is incomplete; pass on the lines of --plan unchanged");
    if (strcmp(version, ty_version()) != 0)
        return ty_reject(error, 0, "the plan is from Tileyard %s, and this worker is %s", version,
                         ty_version());
    if (ty_json_is_true(line, "sandbox") != ty_is_confined(work->worker->sandbox))
        return ty_reject(error, 0, "give --no-sandbox to both the plan and the worker, or neither");
    const int own_runtimes = runtime_count(work->worker->sandbox);
    int runtimes;
    if (!ty_json_get_int(line, "runtimes", own_runtimes, own_runtimes, &runtimes))
        return ty_reject(error, 0, "give the worker the same --runtime as the plan");
    const ty_game *game = ty_find_game(name, error);
    if (!game || !(job->level = ty_level_parse(game, level, strlen(level), NULL, error)))
        return false;
    const ty_json *bot = ty_json_first(ty_json_get(line, "bots"));
    if (!find_contender(work, game, bot, &job->contenders[0], error) ||
        (!ty_is_solo(game) && !find_contender(work, game, bot->next, &job->contenders[1], error)))
        return false;
    job->contest = ty_contest_of(job->level, (uint64_t)seed->integer, limits, &job->contenders[0],
                                 &job->contenders[1]);
    return true;
}

static bool is_worth_reading(const ty_text *line) {
    static const char bundle_line[] = "{\"type\":\"bot\"";
    return ty_span_trim(ty_span_of(ty_text_string(line))).length > 0 &&
           strncmp(ty_text_string(line), bundle_line, sizeof bundle_line - 1) != 0;
}

static bool next_worker_game(void *context, void *argument, ty_error *error) {
    working *work = context;
    worker_game *job = argument;
    ty_text line = {0};
    bool found = false;
    for (; !found && work->worker->read(&line); work->line++)
        found = is_worth_reading(&line);
    if (found)
        job->line = ty_distributed_parse((ty_span){line.data, line.length}, "game", error);
    const bool ok = job->line && read_game(work, job, error);
    ty_text_free(&line);
    if (found && !ok && !error->file[0]) {
        error->line = work->line;
        ty_error_in_file(error, "standard input");
    }
    return ok;
}

/* Every bot in a plan started on the organiser's machine. One that can't start here, on this seed
 * or on another, shows that this machine lacks something, which must not cost a student the game.
 */
static bool check_start(const worker_game *job, int team, ty_error *error) {
    if (job->record.sides[team].trouble != TY_DIDNT_START)
        return true;
    ty_contest again = ty_contest_of(job->level, job->contest.seed + 1, job->contest.limits,
                                     &job->contenders[0], &job->contenders[1]);
    again.last_step = 1;
    ty_match *match = ty_referee(&again, error);
    const ty_conduct *conduct = &again.participants[team].conduct;
    const bool ok =
        match && (conduct->started ||
                  ty_fail(error,
                          "%s starts where the plan was made, but not on this "
                          "worker: %s",
                          job->contenders[team].name, ty_text_string(&conduct->fault_lines)));
    ty_match_free(match);
    ty_contest_free(&again);
    return ok;
}

static bool run_worker_game(const void *context, void *argument, ty_error *error) {
    (void)context;
    worker_game *job = argument;
    return ty_record_play(&job->record, &job->contest, error) && check_start(job, 0, error) &&
           check_start(job, 1, error);
}

static bool print_worker_game(void *context, void *argument, ty_error *error) {
    ty_text line = {0};
    ty_record_write(&((worker_game *)argument)->record, &line);
    const bool ok = ((working *)context)->worker->print(&line, error);
    ty_text_free(&line);
    return ok;
}

static void release_worker_game(void *argument) {
    worker_game *job = argument;
    ty_record_free(&job->record);
    ty_level_free(job->level);
    ty_json_free(job->line);
}

bool ty_worker_run(const ty_worker *worker, ty_error *error) {
    static const ty_work games = {sizeof(worker_game), next_worker_game, run_worker_game,
                                  print_worker_game, release_worker_game};
    working work = {.worker = worker};
    const bool ok = ty_pool_run(&games, &work, worker->jobs, error);
    while (work.known) {
        known_bot *bot = work.known;
        work.known = bot->next;
        ty_program_free(&bot->program);
        free(bot);
    }
    return ok;
}
