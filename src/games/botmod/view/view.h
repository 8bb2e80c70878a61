/* How BotMod looks, for its view and its editor. */
#ifndef TY_GAMES_BOTMOD_VIEW_VIEW_H
#define TY_GAMES_BOTMOD_VIEW_VIEW_H

#include "games/botmod/botmod.h"
#include "tileyard/board.h"

enum botmod_region {
    BOTMOD_SWIPE_ID = 1,
    BOTMOD_VERDICT_ID = 2,
    BOTMOD_BUILD_ID = 3,
    BOTMOD_ARM_IDS = 10,
    BOTMOD_TRACTION_IDS = 30,
    BOTMOD_BAY_IDS = 40,
    BOTMOD_SQUARE_IDS = 100
};

#define BOTMOD_STAGE_COLOUR 0xcfe0f0ffU

extern const char *const ty_botmod_terrain_titles[BOTMOD_TERRAINS];
extern const char *const ty_botmod_traction_titles[BOTMOD_TRACTIONS];
extern const char *const ty_botmod_bay_titles[BOTMOD_BAYS];
extern const char *const ty_botmod_traction_sprites[BOTMOD_TRACTIONS];
extern const char *const ty_botmod_bay_sprites[BOTMOD_BAYS];

/* The price of a move onto a terrain, with the robot as it is built. */
static inline int botmod_price_now(const ty_frame *frame, int terrain) {
    const botmod_level *level = botmod_level_of(frame->level);
    const botmod_state *state = botmod_state_of(frame->state);
    return botmod_traction_price(level, state->traction, terrain) +
           botmod_bay_price(level, state->bay);
}

/* Whether the camp or a waiting person is on the square. */
static inline bool botmod_is_occupied(const ty_frame *frame, ty_point at) {
    const botmod_level *level = botmod_level_of(frame->level);
    return ty_same(at, level->camp) ||
           botmod_person_at(level, botmod_state_of(frame->state), at) != BOTMOD_NOBODY;
}

/* The terrain of any grid; an unknown tile shows as grass. `theme` may be NULL. */
void ty_botmod_draw_map(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                        const ty_grid *map);
ty_colour ty_botmod_terrain_colour(int terrain);
ty_token ty_botmod_tile_token(char tile);

/* The robot, put together from its parts, in a square box. */
void ty_botmod_draw_robot(ty_scene *scene, ty_box box, ty_move build, int passengers, bool left);
/* The same on a pale disc, since its outlines would be lost on a dark panel. */
void ty_botmod_draw_portrait(const ty_easel *easel, ty_box box, ty_move build, int passengers);
/* A price on a patch of its terrain. */
void ty_botmod_draw_price(const ty_easel *easel, ty_box box, int terrain, int price);
void ty_botmod_draw_panel(const ty_easel *easel, const ty_view_layout *layout);

/* The map with what a build would pay for each square, and its best route. */
void ty_botmod_draw_workshop_map(const ty_easel *easel, ty_box box, ty_move chosen);
/* Whether the build's best route is enough, in a sentence. */
void ty_botmod_write_verdict(const ty_frame *frame, ty_text *out);
ty_motion ty_botmod_draw_workshop(const ty_frame *frame, ty_move chosen, ty_scene *scene,
                                  ty_box box);
void ty_botmod_print_workshop(const ty_frame *frame, ty_move chosen, ty_scene *scene, ty_box box);
/* The region that swaps one part of the chosen build, and what a screen reader says of it. */
ty_region ty_botmod_traction_region(const botmod_level *level, ty_move chosen, int traction,
                                    char label[TY_NAME_SIZE]);
ty_region ty_botmod_bay_region(const botmod_level *level, ty_move chosen, int bay,
                               char label[TY_NAME_SIZE]);

/* Whether a person is yet to build the robot, and the screen for that, in shapes or in cells. */
bool ty_botmod_is_building(const ty_frame *frame);
void ty_botmod_draw_building(const ty_frame *frame, ty_scene *scene, ty_box box);
ty_intent ty_botmod_press(const ty_frame *frame, int seat, ty_button button);
ty_intent ty_botmod_click(const ty_frame *frame, int seat, int region);
void ty_botmod_propose(const ty_frame *frame, int seat, ty_proposal *proposal);

void ty_botmod_print(const ty_frame *frame, ty_scene *scene, ty_box box);
ty_point ty_botmod_print_size(const ty_frame *frame);
void ty_botmod_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text);
void ty_botmod_summarise(const ty_frame *frame, ty_text *out);

extern const ty_tutorial ty_botmod_tutorial;
extern const ty_view ty_botmod_view;

#endif
