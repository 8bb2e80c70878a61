/* The lines of a network that is being edited, read as leniently as possible. */
#ifndef TY_GAMES_PIPES_TOOLS_EDIT_H
#define TY_GAMES_PIPES_TOOLS_EDIT_H

#include "games/pipes/pipes.h"
#include "tileyard/edit.h"

enum { PIPES_TEAMS = 2, PIPES_NO_LINE = -1 };

/* The tools begin with one for each kind of element, in that order. */
enum pipes_tool {
    PIPES_PIPE_TOOL = PIPES_KINDS,
    PIPES_PLUMBER_TOOL,
    PIPES_SABOTEUR_TOOL,
    PIPES_MOVE_TOOL,
    PIPES_DETAILS_TOOL
};

typedef char pipes_name[PIPES_NAME_SIZE];

/* `entry` is the line's place in the sheet. A number that the line doesn't give is 0. */
typedef struct pipes_element_line {
    int entry, kind;
    pipes_name name, in, out;
    ty_point at;
    int ports, tank;
} pipes_element_line;

typedef struct pipes_pipe_line {
    int entry;
    pipes_name name, ends[2];
    int capacity;
} pipes_pipe_line;

typedef struct pipes_team_line {
    int count;
    pipes_name starts[PIPES_MAX_TEAM];
} pipes_team_line;

typedef struct pipes_lines {
    int element_count, pipe_count;
    pipes_element_line elements[PIPES_MAX_ELEMENTS];
    pipes_pipe_line pipes[PIPES_MAX_PIPES];
    pipes_team_line teams[PIPES_TEAMS];
} pipes_lines;

void ty_pipes_read_lines(const ty_draft *draft, pipes_lines *lines);
/* Each rewrites its line, or adds one if `entry` is PIPES_NO_LINE, which moves later lines. */
const char *ty_pipes_store_element(ty_draft *draft, const pipes_element_line *element);
const char *ty_pipes_store_pipe(ty_draft *draft, const pipes_pipe_line *pipe);
const char *ty_pipes_store_team(ty_draft *draft, int team, const pipes_team_line *line);

/* An element's index, or -1. */
int ty_pipes_element_line_at(const pipes_lines *lines, ty_point at);
int ty_pipes_element_line_named(const pipes_lines *lines, const char *name);
/* The index of the pipe that passes over a square, or -1. */
int ty_pipes_pipe_line_at(const pipes_lines *lines, ty_point at);
/* Where a pipe runs, in squares, from the end that feeds it. False if its first end is unknown. */
bool ty_pipes_line_course(const pipes_lines *lines, const pipes_pipe_line *pipe, ty_spot course[2],
                          bool *directed);

/* Letter case counts, as it does when the level is read. */
static inline bool pipes_same_name(const char *a, const char *b) { return strcmp(a, b) == 0; }

static inline bool pipes_line_joins(const pipes_pipe_line *pipe, const char *element) {
    return pipes_same_name(pipe->ends[0], element) || pipes_same_name(pipe->ends[1], element);
}

void ty_pipes_draw_draft(const ty_draft *draft, ty_scene *scene, const ty_theme *theme,
                         const ty_board *board);
void ty_pipes_describe_draft(const ty_draft *draft, ty_point at, ty_text *out);
int ty_pipes_draft_details(const ty_draft *draft, ty_point at, ty_detail details[TY_MAX_DETAILS]);
const char *ty_pipes_adjust_draft(ty_draft *draft, ty_point at, int detail, int step);

#endif
