/* The earlier names of stage.h. */
#include "app/stage.h"
#define ty_board ty_stage
#define ty_board_new ty_stage_new
#define ty_board_free ty_stage_free
#define ty_board_show ty_stage_show
#define ty_board_draw ty_stage_draw
#define ty_board_input ty_stage_input
#define ty_board_order ty_stage_order
#define ty_board_summary ty_stage_summary
#define ty_board_key ty_stage_key
