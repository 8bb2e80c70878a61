/* Prints the figures in docs/contributors/art.md: how long a view takes to build a frame's scene,
 * against a 60 Hz frame, and what a huge maze costs against a small one. */
#include <stdio.h>

#include "require.h"
#include "system/clock.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/registry.h"
#include "tileyard/view.h"

#ifdef TY_HAVE_WINDOW
#include "platform/picture/picture.h"
#endif

enum { WIDTH = 1920, HEIGHT = 1080, STEPS = 120, STEPS_A_LOOK = 10, FRAMES_A_LOOK = 24 };
enum { SMALL_SIDE = 65, LARGE_SIDE = 1024 };

static const double FRAME_MS = 1000.0 / 60;

typedef struct screen {
    ty_scene scene;
    struct ty_picture *picture; /* NULL in a build without the window */
} screen;

/* Milliseconds a frame. */
typedef struct cost {
    double building, worst_building, painting;
    int looks;
} cost;

static void build(screen *on, ty_frame *frame, int index) {
    frame->since_step_ms = (float)(index * FRAME_MS);
    frame->clock_ms += FRAME_MS;
    ty_scene_begin(&on->scene, WIDTH, HEIGHT);
    ty_view_of(frame->level->game)->draw(frame, &on->scene, (ty_box){0, 0, WIDTH, HEIGHT});
}

/* The frames of one step's animation. Painting is timed on a repeat, with its pictures cached. */
static void look(screen *on, ty_frame *frame, cost *sum) {
    double start = ty_cpu_ms();
    for (int i = 0; i < FRAMES_A_LOOK; i++)
        build(on, frame, i);
    const double building = (ty_cpu_ms() - start) / FRAMES_A_LOOK;
    sum->building += building;
    sum->worst_building = building > sum->worst_building ? building : sum->worst_building;
    sum->looks++;
#ifdef TY_HAVE_WINDOW
    build(on, frame, 3);
    ty_picture_paint(on->picture, &on->scene);
    start = ty_cpu_ms();
    ty_picture_paint(on->picture, &on->scene);
    sum->painting += ty_cpu_ms() - start;
#endif
}

/* Plays on with people in every seat, which draws the most previews. */
static void measure(screen *on, ty_level *level, const char *bot_name, cost *sum) {
    const ty_strategy *strategy = ty_strategy_find(level->game, bot_name, &error);
    ty_state *state = ty_state_new(level, 1), *before = ty_state_new(level, 1);
    ty_bot *bots[2] = {0};
    for (int team = 0; strategy && team < 2; team++)
        bots[team] = ty_bot_new(level, strategy, (uint64_t)team);
    require(state && before && bots[0] && bots[1]);
    ty_events events;
    ty_frame frame = {level, state, before, &events, .people = ty_seat_bit(level->seat_count) - 1};
    for (int step = 0; step < STEPS && state->result == TY_PLAYING; step++) {
        ty_turn turn = {0};
        for (int team = 0; team < 2; team++)
            if (ty_acting(level, state) & ty_level_team_seats(level, team))
                ty_bot_decide(bots[team], state, ty_level_team_seats(level, team), &turn);
        ty_state_copy(level, before, state);
        ty_step(level, state, &turn, &events);
        if (step % STEPS_A_LOOK == 0)
            look(on, &frame, sum);
    }
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    free(state);
    free(before);
    ty_level_free(level);
}

static void measure_shipped_levels(screen *on) {
    printf("| game | levels | building, mean | worst | worst, of a frame | software painting |\n"
           "|---|---|---|---|---|---|\n");
    for (int i = 0; ty_game_at(i); i++) {
        cost sum = {0};
        ty_shipped_level shipped;
        int count = 0;
        for (; ty_shipped_at(ty_game_at(i), count, &shipped); count++) {
            ty_level *level = ty_shipped_load(ty_game_at(i), shipped.name, NULL, &error);
            require(level);
            measure(on, level, "rookie", &sum);
        }
        printf("| %s | %d | %.3f ms | %.3f ms | 1/%.0f | %.1f ms |\n", ty_game_at(i)->name, count,
               sum.building / sum.looks, sum.worst_building, FRAME_MS / sum.worst_building,
               sum.painting / sum.looks);
    }
}

static cost measure_maze(screen *on, int side) {
    const ty_game *game = ty_find_game("maze", &error);
    ty_level *level = game ? ty_generate(game, (ty_recipe){1, side, side}, &error) : NULL;
    require(level);
    cost sum = {0};
    measure(on, level, "random", &sum);
    return (cost){.building = sum.building / sum.looks, .painting = sum.painting / sum.looks};
}

int main(void) {
    screen on = {0};
#ifdef TY_HAVE_WINDOW
    on.picture = ty_picture_new(WIDTH, HEIGHT, &error);
    require(on.picture);
    on.scene.measure = ty_picture_measure;
    on.scene.measure_context = on.picture;
#endif
    measure_shipped_levels(&on);
    const cost small = measure_maze(&on, SMALL_SIDE), large = measure_maze(&on, LARGE_SIDE);
    printf(
        "\nScrolling a maze of %d squares a side, against one of %d: building %.3f ms and %.3f ms "
        "(%.2f times)",
        LARGE_SIDE, SMALL_SIDE, large.building, small.building, large.building / small.building);
#ifdef TY_HAVE_WINDOW
    printf("; painting %.1f ms and %.1f ms (%.2f times)", large.painting, small.painting,
           large.painting / small.painting);
    ty_picture_free(on.picture);
#endif
    printf(".\n");
    ty_scene_free(&on.scene);
    return 0;
}
