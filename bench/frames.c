/* What the app takes to build a whole frame, toolbar and text included, with the real font: in the
 * menu, on every shipped level, and while a small and the largest maze scroll. */
#include <stdio.h>

#include "app/app.h"
#include "platform/picture/picture.h"
#include "require.h"
#include "system/clock.h"
#include "tileyard/generate.h"
#include "tileyard/registry.h"

enum { WIDTH = 1920, HEIGHT = 1080, FRAMES = 400, FRAMES_A_SECOND = 60, SMALL_SIDE = 101 };

static const double FRAME_MS = 1000.0 / FRAMES_A_SECOND;

/* Answers as a platform with an empty disk would. */
static void answer_requests(ty_app *app, double now_ms) {
    for (ty_request request; ty_app_next_request(app, &request);)
        if (request.id)
            ty_app_input(
                app, &(ty_input){TY_INPUT_ANSWER, .id = request.id, .status = TY_ANSWER_MISSING},
                now_ms);
}

/* The mean CPU time of ty_app_draw, as a share of a frame, while bots play. */
static double measure(ty_picture *font, const ty_game *game, ty_span level) {
    ty_app_config config = {game ? TY_START_PLAY : TY_START_MENU,
                            game,
                            level,
                            .seed = 1,
                            .measure = ty_picture_measure,
                            .measure_context = font};
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        config.players[seat] = "rookie";
    ty_app *app = ty_app_new(&config, &error);
    require(app);
    double spent_ms = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double now_ms = frame * FRAME_MS;
        answer_requests(app, now_ms);
        ty_app_advance(app, now_ms);
        const double start_ms = ty_cpu_ms();
        ty_app_draw(app, WIDTH, HEIGHT, now_ms);
        spent_ms += ty_cpu_ms() - start_ms;
    }
    ty_app_free(app);
    return spent_ms / FRAMES / FRAME_MS;
}

static double measure_maze(ty_picture *font, int side) {
    const ty_game *maze = ty_find_game("maze", NULL);
    ty_level *level = ty_generate(maze, (ty_recipe){1, side, side}, NULL);
    ty_text text = {0};
    if (level)
        ty_level_write(level, false, &text);
    const double share = measure(font, maze, (ty_span){ty_text_string(&text), text.length});
    ty_text_free(&text);
    ty_level_free(level);
    return share;
}

int main(void) {
    ty_picture *font = ty_picture_new(1, 1, NULL);
    if (!font)
        return 1;
    printf("%-32s 1/%.0f of a frame\n", "menu", 1 / measure(font, NULL, (ty_span){0}));
    for (int i = 0; ty_game_at(i); i++) {
        double worst = 0;
        ty_shipped_level level;
        for (int j = 0; ty_shipped_at(ty_game_at(i), j, &level); j++) {
            const double share = measure(font, ty_game_at(i), (ty_span){level.text, level.length});
            worst = share > worst ? share : worst;
        }
        printf("%-10s %-21s 1/%.0f of a frame\n", ty_game_at(i)->name, "slowest level", 1 / worst);
    }
    printf("maze of side %d against side %d: %.2f times the cost\n", TY_MAX_SIDE, SMALL_SIDE,
           measure_maze(font, TY_MAX_SIDE) / measure_maze(font, SMALL_SIDE));
    ty_picture_free(font);
    return 0;
}
