/* How a network looks while it is being edited. */
#include <math.h>

#include "games/pipes/tools/edit.h"
#include "games/pipes/view/view.h"

static ty_spot centre_of(const ty_board *board, ty_spot square) {
    return ty_middle(ty_board_box(board, square));
}

static void draw_people(const ty_draft *draft, const pipes_lines *lines, ty_scene *scene,
                        const ty_board *board, const pipes_element_line *element) {
    int count = 0;
    for (int team = 0; team < PIPES_TEAMS; team++)
        for (int i = 0; i < lines->teams[team].count; i++) {
            if (!pipes_same_name(lines->teams[team].starts[i], element->name))
                continue;
            const ty_tool *tool = &draft->editing->tools[PIPES_PLUMBER_TOOL + team];
            const float place = (float)count++;
            if (scene->in_cells) {
                const int x = (int)(board->origin.x + (float)element->at.x * board->side + place);
                const int y = (int)board->origin.y + element->at.y + 1;
                if (ty_box_holds(board->box, (float)x, (float)y))
                    ty_cells_print(scene, x, y, 1, tool->token.pen, tool->token.ascii);
            } else {
                const ty_spot square =
                    ty_shifted(ty_spot_of(element->at), 0.45F + 0.3F * place, -0.3F);
                ty_draw_sprite(scene, tool->sprite,
                               ty_around(centre_of(board, square), board->side * 0.7F));
            }
        }
}

static void draw_shapes(const pipes_lines *lines, ty_scene *scene, const ty_theme *theme,
                        const ty_board *board) {
    const float radius = board->side * 0.46F;
    ty_pipes_draw_desert(scene, theme, ty_inset(board->box, -board->side / 5, -board->side / 5));
    for (int i = 0; i < lines->pipe_count; i++) {
        ty_spot course[2];
        bool directed;
        if (ty_pipes_line_course(lines, &lines->pipes[i], course, &directed))
            ty_pipes_draw_plain_pipe(scene, centre_of(board, course[0]),
                                     centre_of(board, course[1]), radius, directed);
    }
    for (int i = 0; i < lines->element_count; i++) {
        const pipes_element_line *element = &lines->elements[i];
        const ty_spot centre = ty_board_centre(board, element->at);
        ty_pipes_draw_element(scene, element->kind, centre, radius);
        if (!ty_board_is_tiny(board))
            ty_draw_badge(scene, ty_shifted(centre, 0, radius), board->side * 0.36F, TY_OUTLINE,
                          TY_WHITE, element->name);
    }
}

static void print_pipe(ty_scene *scene, const ty_board *board, const ty_spot course[2],
                       bool directed) {
    const float across = (course[1].x - course[0].x) * board->side,
                down = course[1].y - course[0].y;
    const int steps = (int)fmaxf(fabsf(across), fabsf(down));
    const bool upright = fabsf(down) * 2 > fabsf(across);
    const int direction = upright ? (down < 0 ? TY_UP : TY_DOWN) : across < 0 ? TY_LEFT : TY_RIGHT;
    for (int step = 1; step < steps; step++) {
        const ty_spot square = ty_between(course[0], course[1], (float)step / (float)steps);
        const float x = roundf(board->origin.x + square.x * board->side + 1);
        const float y = roundf(board->origin.y + square.y);
        if (!ty_box_holds(board->box, x, y))
            continue;
        if (directed && step == steps / 2)
            ty_cells_put(
                scene, (int)x, (int)y, (uint32_t)U"▲▼◀▶"[direction], "^v<>" [direction],
                (ty_pen) { TY_INK_CYAN, .bold = true });
        else
            ty_cells_put(scene, (int)x, (int)y, upright ? U'│' : U'─', upright ? '|' : '-',
                         (ty_pen){0});
    }
}

static void print_cells(const ty_draft *draft, const pipes_lines *lines, ty_scene *scene,
                        const ty_board *board) {
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++)
            ty_board_print(scene, board, ty_at(x, y), (ty_token){" ·", " .", {TY_INK_GREY}});
    for (int i = 0; i < lines->pipe_count; i++) {
        ty_spot course[2];
        bool directed;
        if (ty_pipes_line_course(lines, &lines->pipes[i], course, &directed))
            print_pipe(scene, board, course, directed);
    }
    for (int i = 0; i < lines->element_count; i++) {
        const pipes_element_line *element = &lines->elements[i];
        const ty_pen pen = draft->editing->tools[element->kind].token.pen;
        ty_board_print(scene, board, element->at, (ty_token){"   ", "   ", pen});
        ty_board_print(scene, board, element->at, (ty_token){element->name, element->name, pen});
    }
}

void ty_pipes_draw_draft(const ty_draft *draft, ty_scene *scene, const ty_theme *theme,
                         const ty_board *board) {
    pipes_lines lines;
    ty_pipes_read_lines(draft, &lines);
    if (scene->in_cells)
        print_cells(draft, &lines, scene, board);
    else
        draw_shapes(&lines, scene, theme, board);
    for (int i = 0; i < lines.element_count; i++)
        draw_people(draft, &lines, scene, board, &lines.elements[i]);
}

void ty_pipes_describe_draft(const ty_draft *draft, ty_point at, ty_text *out) {
    pipes_lines lines;
    ty_pipes_read_lines(draft, &lines);
    const int element = ty_pipes_element_line_at(&lines, at),
              pipe = ty_pipes_pipe_line_at(&lines, at);
    if (element >= 0)
        ty_text_printf(out, "%s %s", draft->editing->tools[lines.elements[element].kind].name,
                       lines.elements[element].name);
    else if (pipe >= 0)
        ty_text_printf(out, "Pipe %s, %s to %s", lines.pipes[pipe].name, lines.pipes[pipe].ends[0],
                       lines.pipes[pipe].ends[1]);
    else
        ty_text_add(out, "Desert");
}
