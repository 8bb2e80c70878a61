/* How Capture the Flag looks and is controlled, for its view and its editor. */
#ifndef TY_GAMES_CTF_VIEW_VIEW_H
#define TY_GAMES_CTF_VIEW_VIEW_H

#include "games/ctf/ctf.h"
#include "tileyard/board.h"

enum ctf_region {
    CTF_ARM_IDS = 10,
    CTF_STICK_ID = 20,
    CTF_BUTTON_IDS = 30, /* plus a ty_button */
    CTF_TARGET_IDS = 100 /* plus the shot */
};

enum ctf_button {
    CTF_SHOOT_BUTTON = TY_BUTTON_A,
    CTF_MINE_BUTTON,
    CTF_FLAG_BUTTON,
    CTF_CHARGE_GUN_BUTTON,
    CTF_CHARGE_MINE_BUTTON
};

enum { CTF_WALK_MS = 220, CTF_EFFECT_MS = 480 };

/* How long some ticks take in live play, rounded up. */
static inline int ctf_seconds_in(const ty_level *level, int ticks) {
    return (int)(((int64_t)ticks * level->options[CTF_TICK_MS] + 999) / 1000);
}

static inline ctf_square ctf_square_at(const ty_frame *frame, ty_point at) {
    return ctf_state_of(frame->state)->squares[ty_grid_index(&frame->level->map, at)];
}

/* Ground, bases and walls, for any grid. `theme` may be NULL. */
void ty_ctf_draw_map(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                     const ty_grid *map);
ty_token ty_ctf_tile_token(char tile);

/* The layers of the board, lowest first. */
void ty_ctf_draw_previews(const ty_easel *easel, const ty_board *board);
void ty_ctf_draw_pieces(const ty_easel *easel, const ty_board *board);
void ty_ctf_draw_orders(const ty_easel *easel, const ty_board *board);
void ty_ctf_draw_lives(const ty_easel *easel, const ty_board *board);
void ty_ctf_draw_effects(const ty_easel *easel, const ty_board *board);
void ty_ctf_draw_prompts(const ty_easel *easel, const ty_board *board);
/* Where a player is just now, in squares. */
ty_spot ty_ctf_spot_of(const ty_frame *frame, int seat);

void ty_ctf_draw_panel(const ty_easel *easel, ty_box box, bool beside);
/* One team's part of that, for the corner above a thumb. Red's has the clock. */
void ty_ctf_draw_team_panel(const ty_easel *easel, ty_box box, int team);
/* In one row or in a block, as the box's shape suggests. */
void ty_ctf_draw_buttons(const ty_easel *easel, ty_box box);

/* The seat that the camera keeps in sight. */
int ty_ctf_seat_to_follow(const ty_frame *frame);
/* The squares that a seat's gun reaches. Asking the rules square by square would take seconds
 * with a long range and walls that block shots. */
typedef struct ctf_reach {
    int left, top, right, bottom; /* nothing outside is reached; the last two are one past */
    bool squares[CTF_MAX_SIDE][CTF_MAX_SIDE];
} ctf_reach;

void ty_ctf_find_reach(const ty_frame *frame, int seat, ctf_reach *reach);

static inline bool ctf_reaches(const ctf_reach *reach, ty_point at) {
    return at.x >= reach->left && at.x < reach->right && at.y >= reach->top &&
           at.y < reach->bottom && reach->squares[at.y][at.x];
}

enum { CTF_LONGEST_CHAIN = 24 };

/* Lists the mines that a shot at a square would set off, as far as the list has room, and returns
 * how many. */
int ty_ctf_find_chain(const ty_frame *frame, ty_point target, ty_point mines[CTF_LONGEST_CHAIN]);
/* The best square for the seat to shoot, charged or not. False if none is worth it. */
bool ty_ctf_aim(const ty_frame *frame, int seat, ty_point *target);
/* Makes whatever the seat may shoot clickable. */
void ty_ctf_offer_targets(const ty_frame *frame, ty_scene *scene, const ty_board *board, int seat);
ty_intent ty_ctf_press(const ty_frame *frame, int seat, ty_button button);
ty_action ty_ctf_assist(const ty_frame *frame, int seat, ty_action action);

void ty_ctf_print(const ty_frame *frame, ty_scene *scene, ty_box box);
ty_point ty_ctf_print_size(const ty_frame *frame);
bool ty_ctf_can_show(const ty_frame *frame, const ty_event *event);
void ty_ctf_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text);
void ty_ctf_describe_action(const ty_frame *frame, ty_action action, ty_text *out);
void ty_ctf_summarise(const ty_frame *frame, ty_text *out);

extern const char *const ty_ctf_team_titles[CTF_TEAMS];
extern const char *const ty_ctf_flag_sprites[CTF_TEAMS];
extern const ty_tutorial ty_ctf_tutorial;
extern const ty_view ty_ctf_view;

#endif
