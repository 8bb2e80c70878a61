#include "app/play/plan.h"

#include <stdio.h>

#include "app/store/progress.h"
#include "app/store/store.h"
#include "base/untrusted.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/import.h"
#include "tileyard/registry.h"

enum { MOST_OVERRIDES = 64, ROUNDS_A_DIFFICULTY = 2 };

static const char *const mode_names[] = {"single", "campaign", "endless", NULL};

ty_plan ty_plan_campaign(ty_app *app, const ty_game *game) {
    ty_plan plan = {game, TY_PLAY_CAMPAIGN, .seed = ty_app_fresh_seed(app)};
    const int index = ty_library_find(app, game, ty_progress_of(app, game)->level);
    ty_listed_level listed;
    if (ty_library_at(app, game, ty_max(index, 0), &listed))
        memcpy(plan.level_name, listed.name, sizeof plan.level_name);
    return plan;
}

ty_plan ty_plan_endless(ty_app *app, const ty_game *game, int round) {
    return (ty_plan){game, TY_PLAY_ENDLESS, .round = round, .seed = ty_app_fresh_seed(app),
                     .difficulty =
                         ty_min(TY_HARDEST, TY_EASIEST + (round - 1) / ROUNDS_A_DIFFICULTY)};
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

/* The first bot with a purpose; an endless run meets ever stronger ones. */
static const char *usual_bot(const ty_plan *plan) {
    int strength = plan->mode == TY_PLAY_ENDLESS ? (plan->difficulty + 1) / 2 : 1;
    while (!ty_strategy_at(plan->game, strength))
        strength--;
    return ty_strategy_at(plan->game, strength)->name;
}

void ty_plan_seat_everyone(ty_plan *plan, const ty_level *level) {
    const bool has_person = ty_plan_people(plan, level) != 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (!plan->players[seat][0])
            snprintf(plan->players[seat], TY_PLAYER_SIZE, "%s",
                     seat == 0 && !has_person ? TY_HUMAN : usual_bot(plan));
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
        ty_error_in_file(error, ty_file_leaf(ty_span_of(plan->path)).text);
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
    if (plan->as_shipped && ty_shipped_find(plan->game, plan->level_name, &shipped))
        listed.text = (ty_span){shipped.text, shipped.length};
    else
        memcpy(plan->path, listed.path, sizeof plan->path);
    *level = ty_plan_read_level(plan, listed.text, error);
    if (*level)
        ty_name_untitled(*level, listed.title);
    return *level != NULL;
}

static void set_number_tag(ty_match *match, const char *key, int number) {
    char text[TY_SEAT_NAME_SIZE];
    snprintf(text, sizeof text, "%d", number);
    if (number)
        ty_match_set_tag(match, key, text);
}

static int number_tag(const ty_match *match, const char *key, int most) {
    const char *text = ty_match_tag(match, key);
    int64_t number;
    return text && ty_span_to_int(ty_span_of(text), &number) && number >= 0 && number <= most
               ? (int)number
               : 0;
}

/* The overrides are already in the saved level, so it only matters that there were some. */
void ty_plan_write_tags(const ty_plan *plan, ty_match *match) {
    if (plan->mode > TY_PLAY_ENDLESS || plan->overrides[0])
        return;
    ty_match_set_tag(match, "mode", mode_names[plan->mode]);
    if (plan->level_name[0])
        ty_match_set_tag(match, "listed", plan->level_name);
    set_number_tag(match, "difficulty", plan->difficulty);
    set_number_tag(match, "round", plan->round);
}

void ty_plan_read_tags(ty_plan *plan, const ty_match *match) {
    const ty_level *level = ty_match_level(match);
    const char *mode = ty_match_tag(match, "mode"), *listed = ty_match_tag(match, "listed");
    *plan = (ty_plan){level->game, .seed = ty_match_seed(match),
                      .difficulty = number_tag(match, "difficulty", TY_HARDEST),
                      .round = number_tag(match, "round", INT32_MAX - 1)};
    plan->mode = (ty_play_mode)ty_max(0, ty_span_find(ty_span_of(mode ? mode : ""), mode_names));
    ty_span_copy(ty_span_of(listed ? listed : ""), plan->level_name, sizeof plan->level_name);
    for (int seat = 0; seat < level->seat_count; seat++) {
        /* A file must never make us run a command, so outside bots give way to a built-in one. */
        const char *name = ty_match_player(match, seat);
        const bool known = strcmp(name, TY_HUMAN) == 0 || ty_strategy_find(level->game, name, NULL);
        snprintf(plan->players[seat], TY_PLAYER_SIZE, "%s", known ? name : usual_bot(plan));
    }
}
