/* tileyard bench: how many steps a second the engine makes here. */
#include "cli/cli.h"
#include "system/clock.h"

enum { USUAL_GAMES = 256, USUAL_MS = 300, MOST_MS = 600000, MOST_GAMES = 1 << 16 };
enum { STEPS_A_LOOK = 1024 }; /* between looks at the clock */

typedef struct figures {
    double plain;         /* steps a second, one game at a time */
    double batched;       /* the same in a batch; 0 if the game has no encoder */
    double batched_alone; /* less the time taken to draw the actions */
    int agents, observation_size;
    size_t footprint;
} figures;

/* Random legal actions through the rules table, as a referee or a search plays them. */
static bool time_plain(const ty_level *level, int ms, figures *out, ty_error *error) {
    ty_state *state = ty_state_new(level, 0);
    if (!state)
        return ty_out_of_memory(error);
    const int step_limit = ty_is_solo(level->game) ? ty_step_limit(level) : INT32_MAX;
    ty_rng rng = ty_rng_seeded(1);
    const double started = ty_now_ms();
    double steps = 0, elapsed = 0;
    while (elapsed < ms) {
        for (int i = 0; i < STEPS_A_LOOK; i++) {
            if (state->result != TY_PLAYING || state->step >= step_limit)
                ty_state_start(level, state, ty_rng_next(&rng));
            ty_turn turn;
            turn.count = 0;
            const ty_seats acting = ty_acting(level, state);
            for (int seat = 0; seat < level->seat_count; seat++)
                if (ty_has_seat(acting, seat))
                    ty_turn_add(&turn, seat, ty_random_action(level, state, seat, &rng));
            ty_turn_shuffle(&turn, &rng);
            ty_step(level, state, &turn, NULL);
        }
        steps += STEPS_A_LOOK;
        elapsed = ty_now_ms() - started;
    }
    out->plain = 1000 * steps / elapsed;
    free(state);
    return true;
}

static void run_batch(ty_batch *batch, int games, int ms, int32_t *picks, const ty_buffers *buffers,
                      figures *out) {
    const ty_range all = {0, games};
    ty_rng rng = ty_rng_seeded(1);
    const double started = ty_now_ms();
    double steps = 0, stepping = 0, now = started;
    while (now - started < ms) {
        ty_batch_sample(batch, all, ty_rng_next(&rng), picks);
        const double drawn = ty_now_ms();
        ty_batch_step(batch, all, picks, buffers);
        now = ty_now_ms();
        stepping += now - drawn;
        steps += games;
    }
    out->batched = 1000 * steps / (now - started);
    out->batched_alone = 1000 * steps / stepping;
}

static bool time_batch(const ty_level *level, ty_batch_settings settings, int ms, figures *out,
                       ty_error *error) {
    ty_batch *batch = ty_batch_new(&level, 1, settings, error);
    if (!batch)
        return false;
    const ty_layout *layout = ty_batch_layout(batch);
    out->agents = layout->agents;
    out->observation_size = layout->observation_size;
    out->footprint = ty_batch_footprint(batch);
    int32_t *picks =
        calloc((size_t)settings.count * (size_t)layout->agents, TY_MAX_SLOTS * sizeof *picks);
    ty_buffers buffers;
    const bool ok = ty_buffers_init(&buffers, batch) && picks;
    if (ok)
        run_batch(batch, settings.count, ms, picks, &buffers, out);
    ty_buffers_free(&buffers);
    free(picks);
    ty_batch_free(batch);
    return ok || ty_out_of_memory(error);
}

static void write_json(const ty_level *level, const figures *row, ty_text *out) {
    ty_json_open(out, level->game->name, '{');
    ty_json_string(out, "level", level->name);
    ty_json_int(out, "plain_steps_per_second", (int64_t)row->plain);
    if (level->game->encoder) {
        ty_json_int(out, "steps_per_second", (int64_t)row->batched);
        ty_json_int(out, "agent_steps_per_second", (int64_t)(row->batched * row->agents));
        ty_json_int(out, "steps_per_second_without_sampling", (int64_t)row->batched_alone);
        ty_json_int(out, "observation_bytes", row->observation_size);
        ty_json_int(out, "bytes_per_game", (int64_t)row->footprint);
    }
    ty_json_close(out, '}');
}

static void write_row(const ty_level *level, const figures *row, ty_text *out) {
    ty_text_printf(out, "%-8s %8.2f", level->game->name, row->plain / 1e6);
    if (level->game->encoder)
        ty_text_printf(out, " %9.2f %12.2f %11.1f %13d %12zu", row->batched / 1e6,
                       row->batched * row->agents / 1e6, 1e9 / row->batched_alone,
                       row->observation_size, row->footprint);
    ty_text_add_char(out, '\n');
}

static bool time_game(const ty_game *game, ty_batch_settings settings, int ms, bool json,
                      ty_text *out, ty_error *error) {
    ty_level *level = ty_shipped_load(game, NULL, NULL, error);
    figures row = {0};
    const bool ok = level && time_plain(level, ms, &row, error) &&
                    (!game->encoder || time_batch(level, settings, ms, &row, error));
    if (ok)
        (json ? write_json : write_row)(level, &row, out);
    ty_level_free(level);
    return ok && (json || ty_cli_print(out, error));
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    ty_batch_settings settings = {.count = USUAL_GAMES,
                                  .portable = ty_flag_given(arguments, "--portable")};
    int ms = USUAL_MS;
    const ty_game *only = NULL;
    if (!ty_flag_int(arguments, "--batch", 1, MOST_GAMES, &settings.count, error) ||
        !ty_flag_int(arguments, "--ms", 1, MOST_MS, &ms, error) ||
        (arguments->count > 0 && !(only = ty_find_game(arguments->operands[0], error))))
        return false;
    const bool json = ty_flag_given(arguments, "--json");
    ty_text *out = &result->out;
    if (json) {
        ty_json_open(out, NULL, '{');
        ty_json_int(out, "batch", settings.count);
        ty_json_open(out, "games", '{');
    } else {
        ty_text_printf(out,
                       "Millions of steps a second on one thread, with random legal actions and "
                       "resets.\nA batch of %d also writes observations, masks and rewards.\n\n"
                       "%-8s %8s %9s %12s %11s %13s %12s\n",
                       settings.count, "game", "plain", "batched", "agent-steps", "ns a step*",
                       "observation B", "B a game");
    }
    bool ok = true;
    for (int i = 0; ok && ty_game_at(i); i++)
        if (!only || only == ty_game_at(i))
            ok = time_game(ty_game_at(i), settings, ms, json, out, error);
    ty_text_add(out, json ? "}}\n" : "\n* batched, less the time taken to draw the actions\n");
    return ok;
}

static const ty_flag flags[] = {
    {"--json", NULL, "print the figures as one JSON object"},
    {"--batch", "N", "games in the batch (default 256)"},
    {"--ms", "N", "milliseconds for each figure (default 300)"},
    {"--portable", NULL, "leave out the vector instructions that are chosen at run time"},
    {0},
};

const ty_command ty_command_bench = {
    .name = "bench",
    .operands = "[GAME]",
    .max_operands = 1,
    .summary = "measure the engine's speed here",
    .details = "Plays each game's default level with random legal actions: one game at a time, as "
               "a referee does, and in a batch, as a learning agent does.",
    .example = "tileyard bench\ntileyard bench ctf --batch 1024 --json",
    .flags = flags,
    .run = run,
};
