#include "app/play/saved_game.h"

#include "app/pace.h"
#include "app/store/replays.h"
#include "tileyard/generate.h"
#include "tileyard/registry.h"

#define UNDONE_NOTE "; undone: "
#define BOT_NOTE "; bot: "

static const char *const mode_names[] = {"single", "campaign", "endless", NULL};
static const char *const wins_tags[] = {"first_team_wins", "second_team_wins"};

static void write_tags(const ty_plan *plan, ty_match *match) {
    ty_match_set_number_tag(match, "hints", plan->hints);
    ty_match_set_number_tag(match, "first_to", plan->first_to);
    for (int team = 0; team < 2; team++)
        ty_match_set_number_tag(match, wins_tags[team], plan->wins[team]);
    if (plan->shown)
        ty_match_set_tag(match, "shown", "yes");
    if (plan->unranked)
        ty_match_set_tag(match, "unranked", "yes");
    if (plan->is_challenge)
        ty_match_set_tag(match, "challenge", "yes");
    /* Changed options are in the saved level, which is then no longer the one that it came from. */
    if (plan->overrides[0])
        return;
    ty_match_set_tag(match, "mode", mode_names[plan->mode]);
    if (plan->level_name[0])
        ty_match_set_tag(match, "listed", plan->level_name);
    ty_match_set_number_tag(match, "difficulty", plan->difficulty);
    ty_match_set_number_tag(match, "round", plan->round);
}

void ty_saved_game_write(ty_app *app, const ty_plan *plan, ty_match *match, const char *standing,
                         ty_text *out) {
    const ty_level *level = ty_match_level(match);
    write_tags(plan, match);
    ty_match_set_number_tag(match, TY_DATE_TAG, ty_app_date(app));
    ty_replay_write(match, out);
    for (int seat = 0; seat < level->seat_count; seat++)
        if (strcmp(plan->players[seat], ty_match_player(match, seat)) != 0 &&
            !strchr(plan->players[seat], '\n'))
            ty_text_printf(out, BOT_NOTE "%s %s\n", level->seats[seat].name, plan->players[seat]);
    if (*standing)
        ty_text_printf(out, TY_STANDING_NOTE "%s\n", standing);
    for (int step = ty_match_state(match)->step; step < ty_match_length(match); step++) {
        ty_turn turn;
        ty_match_turn(match, step, &turn);
        ty_text_add(out, UNDONE_NOTE);
        ty_turn_format(level, &turn, out);
        ty_text_add_char(out, '\n');
    }
}

static int number_tag(const ty_match *match, const char *key, int most) {
    const char *text = ty_match_tag(match, key);
    int64_t number;
    return text && ty_span_to_int(ty_span_of(text), &number) && number >= 0 && number <= most
               ? (int)number
               : 0;
}

static void read_tags(const ty_match *match, ty_plan *plan) {
    const ty_level *level = ty_match_level(match);
    const char *mode = ty_match_tag(match, "mode"), *listed = ty_match_tag(match, "listed");
    *plan = (ty_plan){level->game,
                      .seed = ty_match_seed(match),
                      .is_challenge = ty_match_tag(match, "challenge") != NULL,
                      .difficulty = number_tag(match, "difficulty", TY_HARDEST),
                      .round = number_tag(match, "round", INT32_MAX - 1),
                      .first_to = number_tag(match, "first_to", TY_LONGEST_SERIES),
                      .hints = number_tag(match, "hints", INT32_MAX / 2),
                      .shown = ty_match_tag(match, "shown") != NULL,
                      .unranked = ty_match_tag(match, "unranked") != NULL};
    plan->mode = (ty_play_mode)ty_max(0, ty_span_find(ty_span_of(mode ? mode : ""), mode_names));
    ty_span_copy(ty_span_of(listed ? listed : ""), plan->level_name, sizeof plan->level_name);
    for (int team = 0; team < 2; team++)
        plan->wins[team] = number_tag(match, wins_tags[team], TY_LONGEST_SERIES);
    for (int seat = 0; seat < level->seat_count; seat++)
        ty_span_copy(ty_span_of(ty_match_player(match, seat)), plan->players[seat], TY_PLAYER_SIZE);
}

static void read_notes(ty_span text, ty_match *match, ty_plan *plan) {
    const ty_level *level = ty_match_level(match);
    const int position = ty_match_state(match)->step;
    bool playable = true;
    ty_span line;
    while (ty_span_split(&text, '\n', &line)) {
        ty_turn turn;
        if (ty_cut_start(&line, UNDONE_NOTE)) {
            playable = playable && ty_turn_parse(level, ty_match_state(match), line, &turn, NULL) &&
                       ty_match_play(match, &turn, NULL, NULL);
        } else if (ty_cut_start(&line, BOT_NOTE)) {
            const int seat = ty_level_find_seat(level, ty_span_word(&line));
            if (seat >= 0)
                ty_span_copy(ty_span_trim(line), plan->players[seat], TY_PLAYER_SIZE);
        }
    }
    ty_match_seek(match, position, NULL);
}

ty_match *ty_saved_game_read(ty_app *app, ty_span text, ty_plan *plan, ty_error *error) {
    ty_match *match = ty_replay_read(ty_find_game, text.data, text.length, NULL, error);
    if (!match)
        return NULL;
    read_tags(match, plan);
    read_notes(text, match, plan);
    ty_listed_level listed;
    if (!plan->is_challenge &&
        ty_library_at(app, plan->game, ty_library_find(app, plan->game, plan->level_name), &listed))
        memcpy(plan->path, listed.path, sizeof plan->path);
    return match;
}
