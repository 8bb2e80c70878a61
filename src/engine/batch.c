/* Making a batch from its settings, and handing its steps to the game's encoder. */
#include <math.h>

#include "engine/batch_parts.h"

#include "base/aligned.h"
#include "base/processor.h"

/* Each macro counts through two more bits. */
#define SPREAD_2(word) (word), (word) + 0x1, (word) + 0x100, (word) + 0x101
#define SPREAD_4(word)                                                                             \
    SPREAD_2(word), SPREAD_2((word) + 0x10000), SPREAD_2((word) + 0x1000000),                      \
        SPREAD_2((word) + 0x1010000)
#define SPREAD_6(word)                                                                             \
    SPREAD_4(word), SPREAD_4((word) + 0x100000000), SPREAD_4((word) + 0x10000000000),              \
        SPREAD_4((word) + 0x10100000000)
const uint64_t ty_spread_table[] = {SPREAD_6(0), SPREAD_6(0x1000000000000),
                                    SPREAD_6(0x100000000000000), SPREAD_6(0x101000000000000)};

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

void ty_layout_add(ty_layout *layout, const char *name, int rows, int columns, int low, int high) {
    layout->fields[layout->field_count++] =
        (ty_field){name, layout->observation_size, rows, columns, low, high};
    layout->observation_size += rows * columns;
}

static bool has_opponent(const ty_batch_settings *settings) {
    return settings->opponent || settings->opponent_count > 0;
}

static bool check_settings(const ty_game *game, const ty_batch_settings *settings,
                           ty_error *error) {
    const ty_encoder *encoder = game->encoder;
    if (!encoder)
        return ty_reject(error, 0, "%s has no encoder, so it can't be batched", game->name);
    if (settings->count < 1 || settings->count > TY_MAX_BATCH)
        return ty_reject(error, 0, "a batch holds 1 to %d games, not %d", TY_MAX_BATCH,
                         settings->count);
    const int view = settings->view;
    const bool has_centre = game->tiles != NULL;
    if (view != 0 &&
        (view < encoder->min_view || view > encoder->max_view || (has_centre && view % 2 == 0)))
        return ty_reject(error, 0, "the view is %s number from %d to %d, not %d",
                         has_centre ? "an odd" : "a", encoder->min_view, encoder->max_view, view);
    if (settings->step_limit < 0)
        return ty_reject(error, 0, "the step limit can't be negative");
    if (!isfinite(settings->shaping))
        return ty_reject(error, 0, "the shaping must be a finite number");
    if (settings->opponent_count < 0 || settings->opponent_count > TY_MAX_OPPONENTS ||
        (settings->opponent_count > 0 && settings->opponent))
        return ty_reject(error, 0, "give one opponent, or a pool of up to %d", TY_MAX_OPPONENTS);
    for (int i = 0; i < settings->opponent_count; i++)
        if (!settings->opponents[i].strategy == !settings->opponents[i].policy)
            return ty_reject(error, 0, "opponent %d must be either a bot or a policy", i);
    if (has_opponent(settings) && ty_is_solo(game))
        return ty_reject(error, 0, "%s is played alone, with no opponent", game->name);
    if (settings->team < TY_EITHER_TEAM || settings->team > 1 ||
        (settings->team != 0 && !has_opponent(settings)))
        return ty_reject(error, 0, "the team is 0, 1 or either, and only against an opponent");
    return true;
}

static ty_layout layout_for(const ty_level *level, const ty_batch_settings *settings, int view) {
    const ty_game *game = level->game;
    ty_layout layout = {.view = view, .agents = 1, .rewards = 1, .slot_count = game->slot_count};
    game->encoder->describe(level, &layout);
    for (int slot = 0; slot < layout.slot_count; slot++)
        layout.mask_size += layout.picks[slot];
    if (game->simultaneous)
        layout.agents = has_opponent(settings) ? level->seat_count / 2 : level->seat_count;
    if (!has_opponent(settings) && !ty_is_solo(game))
        layout.rewards = game->simultaneous ? level->seat_count : 2;
    return layout;
}

static bool plan_layout(ty_batch *batch, const ty_level *const *levels, ty_error *error) {
    const ty_encoder *encoder = batch->game->encoder;
    int view = batch->settings.view ? batch->settings.view : encoder->usual_view;
    for (int i = 0; i < batch->level_count; i++) {
        if (levels[i]->game != batch->game)
            return ty_reject(error, 0, "a batch can't mix levels of %s and %s", batch->game->name,
                             levels[i]->game->name);
        if (batch->settings.view == 0 && encoder->whole_view)
            view = ty_max(view, encoder->whole_view(levels[i]));
    }
    batch->layout = layout_for(levels[0], &batch->settings, view);
    for (int i = 1; i < batch->level_count; i++) {
        const ty_layout other = layout_for(levels[i], &batch->settings, view);
        if (other.agents != batch->layout.agents || other.mask_size != batch->layout.mask_size ||
            other.observation_size != batch->layout.observation_size)
            return ty_reject(error, 0,
                             "levels 0 and %d of the pool differ in their seats or their actions, "
                             "so one policy can't play both",
                             i);
    }
    for (int slot = 1; slot < batch->layout.slot_count; slot++)
        batch->first_picks[slot] = batch->first_picks[slot - 1] + batch->layout.picks[slot - 1];
    if (encoder->describe_overview)
        encoder->describe_overview(levels, batch->level_count, &batch->overview);
    return true;
}

static bool copy_opponents(ty_batch *batch) {
    const ty_opponent only = {.strategy = batch->settings.opponent};
    const ty_opponent *given = only.strategy ? &only : batch->settings.opponents;
    const int count = only.strategy ? 1 : batch->settings.opponent_count;
    if (count == 0)
        return true;
    batch->opponents = calloc((size_t)count, sizeof(ty_opponent));
    if (!batch->opponents)
        return false;
    batch->opponent_count = count;
    for (int i = 0; i < count; i++) {
        batch->opponents[i] = given[i];
        batch->opponent_thinks |= given[i].strategy != ty_strategy_at(batch->game, 0);
        batch->has_policies |= given[i].policy != NULL;
    }
    return !batch->has_policies || ty_policy_buffers_init(&batch->policy_buffers, batch);
}

static bool prepare_tables(ty_batch *batch, const ty_level *const *levels) {
    batch->tables = calloc((size_t)batch->level_count, sizeof(ty_tables *));
    for (int i = 0; batch->tables && i < batch->level_count; i++) {
        ty_tables *tables = batch->game->encoder->prepare(levels[i], &batch->layout);
        if (!tables)
            return false;
        batch->tables[i] = tables;
        batch->first_tables = batch->tables[0];
        tables->level = levels[i];
        tables->view = batch->layout.view;
        tables->has_avx2 = ty_has_avx2() && !batch->settings.portable;
        if (batch->settings.step_limit > 0)
            tables->step_limit = batch->settings.step_limit;
        else if (tables->step_limit == 0)
            tables->step_limit = ty_is_solo(batch->game) ? ty_step_limit(levels[i]) : INT32_MAX;
        if (i == 0 || tables->step_limit < batch->least_step_limit)
            batch->least_step_limit = tables->step_limit;
    }
    return batch->tables != NULL;
}

static bool allocate_games(ty_batch *batch) {
    size_t state_size = 0, memo_size = 0;
    for (int i = 0; i < batch->level_count; i++) {
        const ty_tables *tables = batch->tables[i];
        state_size =
            tables->level->state_size > state_size ? tables->level->state_size : state_size;
        memo_size = tables->memo_size > memo_size ? tables->memo_size : memo_size;
    }
    const size_t masks_size = (size_t)ty_mask_count(batch) * (size_t)batch->layout.mask_size;
    batch->masks_offset = round_up(sizeof(ty_episode) + state_size, TY_WORD);
    batch->memo_offset = round_up(batch->masks_offset + masks_size + TY_WORD - 1, TY_WORD);
    batch->shaped_offset = round_up(batch->memo_offset + memo_size, TY_WORD);
    batch->stride = batch->shaped_offset;
    if (batch->settings.shaping != 0)
        batch->stride += (size_t)batch->layout.rewards * sizeof(double);
    const size_t count = (size_t)batch->settings.count;
    if (batch->stride > SIZE_MAX / 2 / count)
        return false;
    const size_t size = round_up(count * batch->stride, TY_CACHE_LINE);
    batch->games = ty_aligned_new(TY_CACHE_LINE, size);
    if (!batch->games)
        return false;
    if (!batch->settings.record && !batch->opponent_thinks)
        return true;
    batch->histories = calloc(count, sizeof(ty_history));
    return batch->histories != NULL;
}

ty_batch *ty_batch_new(const ty_level *const *levels, int level_count, ty_batch_settings settings,
                       ty_error *error) {
    if (level_count < 1) {
        ty_reject(error, 0, "a batch needs at least one level");
        return NULL;
    }
    const ty_game *game = levels[0]->game;
    if (!check_settings(game, &settings, error))
        return NULL;
    ty_batch *batch = calloc(1, sizeof *batch);
    if (!batch) {
        ty_out_of_memory(error);
        return NULL;
    }
    *batch = (ty_batch){.game = game, .level_count = level_count, .settings = settings};
    batch->seat_count = game->simultaneous ? levels[0]->seat_count : 0;
    if (plan_layout(batch, levels, error)) {
        bool ok = copy_opponents(batch) && prepare_tables(batch, levels) && allocate_games(batch);
        for (int index = 0; ok && index < settings.count; index++)
            ok = ty_batch_start(batch, index, (uint64_t)index, TY_ANY_LEVEL);
        if (ok)
            return batch;
        ty_out_of_memory(error);
    }
    ty_batch_free(batch);
    return NULL;
}

void ty_batch_free(ty_batch *batch) {
    if (!batch)
        return;
    for (int index = 0; batch->histories && index < batch->settings.count; index++) {
        ty_text_free(&batch->histories[index].turns);
        ty_bot_free(batch->histories[index].bot);
    }
    for (int i = 0; batch->tables && i < batch->level_count; i++)
        free(batch->tables[i]);
    ty_policy_buffers_free(&batch->policy_buffers);
    free(batch->opponents);
    free(batch->histories);
    free(batch->tables);
    ty_aligned_free(batch->games);
    free(batch);
}

const ty_layout *ty_batch_layout(const ty_batch *batch) { return &batch->layout; }

const ty_layout *ty_batch_overview_layout(const ty_batch *batch) {
    return batch->game->encoder->show_overview ? &batch->overview : NULL;
}

size_t ty_batch_footprint(const ty_batch *batch) { return batch->stride; }

bool ty_buffers_init(ty_buffers *buffers, const ty_batch *batch) {
    const ty_layout *layout = &batch->layout;
    const size_t games = (size_t)batch->settings.count, agents = games * (size_t)layout->agents;
    *buffers = (ty_buffers){.observations = calloc(agents, (size_t)layout->observation_size),
                            .masks = calloc(agents, (size_t)layout->mask_size),
                            .rewards = calloc(games * (size_t)layout->rewards, sizeof(float)),
                            .terminated = calloc(games, sizeof(bool)),
                            .truncated = calloc(games, sizeof(bool)),
                            .outcomes = calloc(games, 1),
                            .seats = calloc(games, 1)};
    return buffers->observations && buffers->masks && buffers->rewards && buffers->terminated &&
           buffers->truncated && buffers->outcomes && buffers->seats;
}

void ty_buffers_free(ty_buffers *buffers) {
    free(buffers->observations);
    free(buffers->masks);
    free(buffers->rewards);
    free(buffers->terminated);
    free(buffers->truncated);
    free(buffers->outcomes);
    free(buffers->seats);
    *buffers = (ty_buffers){0};
}

bool ty_batch_step(ty_batch *batch, ty_range range, const int32_t *picks,
                   const ty_buffers *buffers) {
    /* Nearly all of these stay zero, and clearing them together is far quicker than one by one. */
    const size_t first = (size_t)range.first, count = (size_t)(range.end - range.first);
    const size_t rewards = (size_t)batch->layout.rewards;
    memset(buffers->rewards + first * rewards, 0, count * rewards * sizeof(float));
    memset(buffers->terminated + first, 0, count * sizeof(bool));
    memset(buffers->truncated + first, 0, count * sizeof(bool));
    memset(buffers->outcomes + first, 0, count);
    if (batch->has_policies)
        return ty_batch_step_with_policies(batch, range, picks, buffers) &&
               ty_batch_had_memory(batch, range);
    batch->game->encoder->step(batch, range, picks, buffers);
    return ty_batch_had_memory(batch, range);
}
