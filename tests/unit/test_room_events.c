/* Events cross the network for animation, so a view must survive whatever a server sends. */
#include "app/room/protocol.h"
#include "support/testing.h"
#include "tileyard/registry.h"
#include "tileyard/view.h"

enum { STEPS = 150, SHOWN_EVERY = 5, MID_ANIMATION_MS = 120 };

static void send_across(const ty_frame *frame, const ty_events *sent, ty_events *received) {
    ty_text text = {0};
    ty_events_write(sent, NULL, &text);
    ty_json *array = ty_json_parse(text.data, text.length, NULL);
    ty_events_read(frame->level, frame->state, array, received);
    ty_json_free(array);
    ty_text_free(&text);
}

static int odd_number(ty_rng *rng) {
    static const int reaches[] = {3, 15, 80, 300, INT16_MAX};
    return ty_rng_between(rng, -1, reaches[ty_rng_below(rng, TY_COUNT(reaches))]);
}

static void invent_events(ty_rng *rng, ty_events *events) {
    for (events->count = 0; events->count < TY_MAX_EVENTS; events->count++)
        events->items[events->count] =
            (ty_event){.kind = (int16_t)ty_rng_between(rng, -1, 14),
                       .seat = (int16_t)ty_rng_between(rng, -2, 7),
                       .from = ty_at(odd_number(rng), ty_rng_below(rng, 5)),
                       .to = ty_at(ty_rng_below(rng, 5), odd_number(rng)),
                       .subject = odd_number(rng),
                       .amount = odd_number(rng) * odd_number(rng)};
}

/* The sanitizers judge this. */
static void show(const ty_frame *frame, ty_scene *scene) {
    const ty_view *view = ty_view_of(frame->level->game);
    for (int i = 0; i < frame->events->count; i++)
        view->tell(frame, &frame->events->items[i], &(ty_event_text){0});
    ty_scene_begin(scene, 800, 600);
    view->draw(frame, scene, (ty_box){0, 0, 800, 600});
    ty_scene_begin_cells(scene, 80, 24, false);
    view->print(frame, scene, (ty_box){0, 0, 80, 24});
}

static void play(const ty_game *game) {
    static ty_events sent, received;
    const bool has_extras = ty_option_find(game, "extended") >= 0;
    ty_level *level = ty_shipped_load(
        game, NULL, (const char *const[]){has_extras ? "extended=on" : NULL, NULL}, NULL);
    ty_state *state = ty_state_new(level, 1), *before = ty_state_new(level, 1);
    const ty_frame frame = {level, state, before, &received, MID_ANIMATION_MS, .people = 1};
    ty_rng rng = ty_rng_seeded(2);
    ty_scene scene = {0};
    while (state->step < STEPS && state->result == TY_PLAYING) {
        ty_turn turn = {0};
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(ty_acting(level, state), seat))
                ty_turn_add(&turn, seat, ty_random_action(level, state, seat, &rng));
        ty_state_copy(level, before, state);
        ty_step(level, state, &turn, &sent);
        send_across(&frame, &sent, &received);
        assert_int_equal(received.count, sent.count);
        assert_memory_equal(received.items, sent.items, (size_t)sent.count * sizeof(ty_event));
        if (state->step % SHOWN_EVERY != 0)
            continue;
        invent_events(&rng, &sent);
        send_across(&frame, &sent, &received);
        assert_in_range(received.count, 1, sent.count - 1);
        show(&frame, &scene);
    }
    ty_scene_free(&scene);
    free(state);
    free(before);
    ty_level_free(level);
}

TEST(real_events_all_arrive_and_invented_ones_do_no_harm) {
    for (int i = 0; ty_game_at(i); i++)
        if (ty_view_of(ty_game_at(i))->can_show)
            play(ty_game_at(i));
}
