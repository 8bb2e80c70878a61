/* Walking to a square that was pointed at: finding the way, and showing it first. */
#include <math.h>

#include "base/heap.h"
#include "tileyard/board.h"

/* The search keeps within this many squares of its start, so a huge map costs no more. */
enum { REACH = 128, SIDE = 2 * REACH + 1, INDEX_BITS = 20, WALK_MS = 130 };

typedef struct search {
    ty_point start;
    int64_t prices[SIDE * SIDE]; /* one more than the least so far; 0 where nothing leads yet */
    uint8_t entered_by[SIDE * SIDE];
    ty_heap open;
} search;

static int index_of(const search *ways, ty_point at) {
    const int x = at.x - ways->start.x, y = at.y - ways->start.y;
    return abs(x) > REACH || abs(y) > REACH ? -1 : (y + REACH) * SIDE + x + REACH;
}

static bool reach(search *ways, int index, int64_t price, int direction) {
    if (ways->prices[index] != 0 && ways->prices[index] <= price)
        return true;
    ways->prices[index] = price;
    ways->entered_by[index] = (uint8_t)direction;
    return ty_heap_push(&ways->open, (uint64_t)price << INDEX_BITS | (uint64_t)index);
}

/* Dijkstra's algorithm. */
static bool find_way(search *ways, const ty_frame *frame, ty_point to, ty_square_price *price_of) {
    bool has_memory = reach(ways, index_of(ways, ways->start), 1, 0);
    while (has_memory && ways->open.count > 0) {
        const int index = (int)(ty_heap_pop(&ways->open) % (1U << INDEX_BITS));
        const ty_point at =
            ty_at(ways->start.x + index % SIDE - REACH, ways->start.y + index / SIDE - REACH);
        if (ty_same(at, to))
            return true;
        for (int direction = 0; direction < TY_DIRECTIONS; direction++) {
            const ty_point next = ty_beside(at, direction);
            const bool exists =
                ty_grid_holds(&frame->level->map, next) && index_of(ways, next) >= 0;
            const int price = exists ? price_of(frame, next) : -1;
            if (price >= 0)
                has_memory &=
                    reach(ways, index_of(ways, next), ways->prices[index] + price, direction);
        }
    }
    return false;
}

static ty_point square_before(const search *ways, ty_point at) {
    return ty_beside(at, ways->entered_by[index_of(ways, at)] ^ 1);
}

bool ty_propose_walk(const ty_frame *frame, ty_point from, ty_point to, ty_square_price *price,
                     ty_proposal *proposal) {
    search *ways = calloc(1, sizeof *ways);
    if (!ways)
        return false;
    ways->start = from;
    const bool found = find_way(ways, frame, to, price);
    int length = 0;
    for (ty_point at = to; found && !ty_same(at, from); at = square_before(ways, at))
        length++;
    proposal->count = proposal->playable = ty_min(length, TY_LONGEST_PROPOSAL);
    proposal->pace_ms = WALK_MS;
    for (ty_point at = to; length-- > 0; at = square_before(ways, at))
        if (length < TY_LONGEST_PROPOSAL)
            proposal->moves[length] = ways->entered_by[index_of(ways, at)];
    ty_heap_free(&ways->open);
    free(ways);
    return found;
}

void ty_board_offer_squares(const ty_easel *easel, const ty_board *board, int first_id) {
    const ty_grid *map = &easel->frame->level->map;
    const ty_box whole = {board->origin.x, board->origin.y, (float)map->width * board->side,
                          (float)map->height * board->side};
    ty_add_region(easel->scene,
                  (ty_region){board->box, first_id, TY_ROLE_SPOT, .touch = TY_TOUCH_TARGET,
                              .whole = whole, .columns = map->width},
                  "Board");
}

ty_point ty_board_path(ty_scene *scene, const ty_board *board, ty_point from, const ty_move *moves,
                       int count, ty_colour colour) {
    const float stroke = fmaxf(2, board->side * 0.11F);
    ty_point at = from;
    /* A dark edge goes first, so that the line shows on any ground. */
    for (int layer = 0; layer < 2; layer++) {
        at = from;
        for (int i = 0; i < count; i++) {
            const ty_point next = ty_beside(at, moves[i]);
            if (ty_board_shows(board, at) || ty_board_shows(board, next))
                ty_draw_stroke(scene, ty_board_centre(board, at), ty_board_centre(board, next),
                               layer ? stroke : stroke * 1.8F, layer ? colour : TY_OUTLINE);
            at = next;
        }
    }
    return at;
}

void ty_board_proposal(const ty_easel *easel, const ty_board *board, ty_point from) {
    const ty_proposal *proposal = easel->frame->proposal;
    if (!proposal || proposal->count == 0)
        return;
    const ty_colour colour = proposal->harmful ? easel->theme->danger : easel->theme->accent;
    const ty_point end = ty_board_path(easel->scene, board, ty_beside(from, proposal->moves[0]),
                                       proposal->moves + 1, proposal->count - 1, colour);
    const ty_box square = ty_board_square(board, end);
    ty_draw_outline(easel->scene, square, board->side * 0.18F, fmaxf(2, board->side * 0.08F),
                    colour);
    if (proposal->stage == TY_UNDER_WAY)
        return;
    const float height = roundf(24 * easel->scale);
    const float margin = ty_badge_width(easel->scene, height, proposal->price) / 2 + 2;
    const float offset = (board->side + height) / 2 + 2;
    ty_spot at = ty_middle(square);
    at.x = fmaxf(board->box.x + margin, fminf(at.x, board->box.x + board->box.width - margin));
    /* It keeps off the way that leads here, as long as it stays on the board. */
    const bool fits_below = at.y + offset + height / 2 <= board->box.y + board->box.height;
    const bool comes_from_above = proposal->moves[proposal->count - 1] == TY_DOWN;
    at.y +=
        square.y - height - 2 < board->box.y || (comes_from_above && fits_below) ? offset : -offset;
    ty_draw_badge(easel->scene, at, height, colour, TY_OUTLINE, proposal->price);
}
