#include "app/play/plan.h"

#include <stdio.h>

#include "app/store/progress.h"
#include "base/untrusted.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/import.h"
#include "tileyard/registry.h"

enum { MOST_OVERRIDES = 64, ROUNDS_A_DIFFICULTY = 2 };

ty_plan ty_plan_campaign(ty_app *app, const ty_game *game) {
    ty_plan plan = {game, TY_PLAY_CAMPAIGN, .seed = ty_app_fresh_seed(app)};
    ty_listed_level listed;
    if (ty_library_at(app, game, ty_campaign_place(app, game), &listed))
        memcpy(plan.level_name, listed.name, sizeof plan.level_name);
    return plan;
}

ty_plan ty_plan_endless(ty_app *app, const ty_game *game, int round) {
    return (ty_plan){game, TY_PLAY_ENDLESS, .round = round, .seed = ty_app_fresh_seed(app),
                     .difficulty =
                         ty_min(TY_HARDEST, TY_EASIEST + (round - 1) / ROUNDS_A_DIFFICULTY)};
}

bool ty_plan_is_unaided(const ty_plan *plan) { return plan->hints == 0 && !plan->shown; }

/* The seed follows from the last, so that coming back to a run can't deal an easier round. */
ty_plan ty_plan_next_round(ty_app *app, const ty_plan *plan) {
    enum { SEEDS = 1000000000 };
    ty_plan next = ty_plan_endless(app, plan->game, plan->round + 1);
    next.seed = ty_seed_for(plan->seed, "next round", 0) % SEEDS;
    next.unranked = plan->unranked || !ty_plan_is_unaided(plan);
    return next;
}

bool ty_plan_override(ty_plan *plan, const char *assignment) {
    const size_t used = strlen(plan->overrides), room = sizeof plan->overrides - used;
    if (strlen(assignment) + 1 >= room)
        return false;
    snprintf(plan->overrides + used, room, "%s\n", assignment);
    return true;
}

bool ty_plan_set_option(ty_plan *plan, int option, int value) {
    ty_text text = {0};
    ty_text_printf(&text, "%s=", plan->game->options[option].key);
    ty_option_format(&plan->game->options[option], value, &text);
    const bool added = !text.failed && ty_plan_override(plan, text.data);
    ty_text_free(&text);
    return added;
}

/* Strategy 0 plays at random, so the ladder starts at 1. Only the last level has the top rung. */
const char *ty_campaign_bot(const ty_game *game, int index) {
    int rungs = 0;
    while (ty_strategy_at(game, rungs + 1))
        rungs++;
    const int last = ty_campaign_length(game) - 1;
    const int rung = index > 0 && index <= last && rungs > 0 ? index * (rungs - 1) / last : 0;
    return ty_strategy_at(game, ty_min(1 + rung, rungs))->name;
}

/* A campaign and an endless run meet ever stronger bots. */
static const char *usual_bot(ty_app *app, const ty_plan *plan) {
    if (plan->mode == TY_PLAY_CAMPAIGN)
        return ty_campaign_bot(plan->game, ty_library_find(app, plan->game, plan->level_name));
    int strength = plan->mode == TY_PLAY_ENDLESS ? (plan->difficulty + 1) / 2 : 1;
    while (!ty_strategy_at(plan->game, strength))
        strength--;
    return ty_strategy_at(plan->game, strength)->name;
}

void ty_plan_seat_everyone(ty_app *app, ty_plan *plan, const ty_level *level) {
    const bool has_person = ty_plan_people(plan, level) != 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (!plan->players[seat][0])
            snprintf(plan->players[seat], TY_PLAYER_SIZE, "%s",
                     seat == 0 && !has_person ? TY_HUMAN : usual_bot(app, plan));
}

ty_seats ty_plan_people(const ty_plan *plan, const ty_level *level) {
    ty_seats people = 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (strcmp(plan->players[seat], TY_HUMAN) == 0)
            people |= ty_seat_bit(seat);
    return people;
}

bool ty_plan_needs_workshop(const ty_plan *plan) {
    const char *player = plan->players[0];
    return ty_view_of(plan->game)->workshop && (!*player || strcmp(player, TY_HUMAN) == 0);
}

void ty_name_untitled(ty_level *level, const char *name) {
    if (*name && strcmp(level->name, "Untitled") == 0)
        ty_copy_printable(name, level->name, sizeof level->name);
}

void ty_plan_watch(ty_plan *plan, const char *path) {
    if (path && !ty_span_copy(ty_span_of(path), plan->path, sizeof plan->path))
        plan->path[0] = '\0';
}

/* The overrides as the NULL-ended list that an import takes. */
typedef struct override_list {
    char lines[TY_OVERRIDES_SIZE];
    const char *items[MOST_OVERRIDES + 1];
} override_list;

static void list_overrides(const ty_plan *plan, override_list *list) {
    memcpy(list->lines, plan->overrides, sizeof list->lines);
    char *line = list->lines;
    int count = 0;
    for (; count < MOST_OVERRIDES && strchr(line, '\n'); count++) {
        list->items[count] = line;
        line = strchr(line, '\n');
        *line++ = '\0';
    }
    list->items[count] = NULL;
}

static ty_level *blame_file(const ty_plan *plan, ty_level *level, ty_error *error) {
    if (!level && plan->path[0])
        ty_error_in_file(error, ty_last_name_in_path(ty_span_of(plan->path)).text);
    return level;
}

ty_level *ty_plan_read_level(const ty_plan *plan, ty_span bytes, ty_error *error) {
    override_list overrides;
    list_overrides(plan, &overrides);
    const ty_import import = {plan->game, .overrides = overrides.items};
    return blame_file(plan, ty_import_level(&import, bytes.data, bytes.length, error), error);
}

ty_level *ty_plan_read_file(const ty_app *app, const ty_plan *plan, ty_span bytes, ty_text *notes,
                            ty_error *error) {
    override_list overrides;
    list_overrides(plan, &overrides);
    const ty_import import = {plan->game, plan->legend[0] ? plan->legend : NULL, overrides.items,
                              notes};
    const char *name = plan->path[0] ? plan->path : NULL;
    return blame_file(plan, ty_read_level_file(app, &import, name, bytes, error), error);
}

ty_level *ty_plan_copy_level(const ty_plan *plan, const ty_level *level, ty_error *error) {
    ty_text text = {0};
    ty_level_write(level, false, &text);
    ty_level *copy = NULL;
    if (text.failed)
        ty_out_of_memory(error);
    else
        copy = ty_plan_read_level(plan, (ty_span){text.data, text.length}, error);
    ty_text_free(&text);
    return copy;
}

ty_level *ty_plan_reread_level(ty_app *app, const ty_plan *plan, const ty_level *level,
                               ty_span bytes) {
    ty_error error = {0};
    ty_level *changed = ty_plan_read_file(app, plan, bytes, NULL, &error);
    if (!changed) {
        ty_toast_error(app, &error);
        return NULL;
    }

    ty_text before = {0}, after = {0};
    ty_name_untitled(changed, level->name);
    ty_level_write(level, true, &before);
    ty_level_write(changed, true, &after);
    if (strcmp(ty_text_string(&before), ty_text_string(&after)) == 0) {
        ty_level_free(changed);
        changed = NULL;
    }
    ty_text_free(&before);
    ty_text_free(&after);
    return changed;
}

static bool generate_level(const ty_plan *plan, int attempt, ty_level **level, ty_error *error) {
    const ty_recipe recipe = {plan->seed, .difficulty = plan->difficulty};
    ty_level *made = NULL;
    if (!ty_generate_attempt(plan->game, recipe, attempt, &made, error))
        return false;
    if (!made || !plan->overrides[0]) {
        *level = made;
        return true;
    }
    *level = ty_plan_copy_level(plan, made, error);
    ty_level_free(made);
    return *level != NULL;
}

bool ty_plan_make_level(ty_app *app, ty_plan *plan, int attempt, ty_level **level,
                        ty_error *error) {
    *level = NULL;
    if (plan->difficulty)
        return generate_level(plan, attempt, level, error);
    ty_listed_level listed;
    if (!ty_library_at(app, plan->game, ty_library_find(app, plan->game, plan->level_name),
                       &listed))
        return ty_reject(error, 0, "there is no level called \"%s\"", plan->level_name);
    ty_shipped_level shipped;
    if (plan->is_challenge && ty_shipped_find(plan->game, plan->level_name, &shipped))
        listed.text = (ty_span){shipped.text, shipped.length};
    else
        memcpy(plan->path, listed.path, sizeof plan->path);
    *level = ty_plan_read_level(plan, listed.text, error);
    if (*level)
        ty_name_untitled(*level, listed.title);
    return *level != NULL;
}
