/* How the maze looks, for its view and its editor. */
#ifndef TY_GAMES_MAZE_VIEW_VIEW_H
#define TY_GAMES_MAZE_VIEW_VIEW_H

#include "games/maze/maze.h"
#include "tileyard/board.h"

enum maze_region { MAZE_SWIPE_ID = 1, MAZE_ARM_IDS = 10, MAZE_SQUARE_IDS = 100 };

/* In milliseconds: a step, then an item's flight to the counter, then the syringe's making. */
enum { MAZE_WALK_MS = 120, MAZE_FLIGHT_MS = 420, MAZE_ASSEMBLY_MS = 520 };

extern const char *const ty_maze_item_sprites[MAZE_ITEMS];
extern const char *const ty_maze_item_titles[MAZE_ITEMS];

/* Walls, floor and unlit torches, for any grid. `theme` may be NULL. */
void ty_maze_draw_map(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                      const ty_grid *map);
/* The same in two layers, for a view that draws between them. The caller clips. */
void ty_maze_draw_floor(const ty_easel *easel, const ty_board *board, const ty_grid *map);
void ty_maze_draw_walls(const ty_easel *easel, const ty_board *board, const ty_grid *map);
ty_token ty_maze_tile_token(char tile);

/* The board, moved down unless its top wall can carry the counter. */
ty_board ty_maze_board_for(const ty_easel *easel, ty_box box, ty_spot follow);
/* The item counter, over the board's edge. */
void ty_maze_draw_counter(const ty_easel *easel, const ty_board *board, ty_box box);

void ty_maze_propose(const ty_frame *frame, int seat, ty_proposal *proposal);

void ty_maze_print(const ty_frame *frame, ty_scene *scene, ty_box box);
ty_point ty_maze_print_size(const ty_frame *frame);
void ty_maze_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text);
void ty_maze_summarise(const ty_frame *frame, ty_text *out);

extern const ty_tutorial ty_maze_tutorial;
extern const ty_view ty_maze_view;

#endif
