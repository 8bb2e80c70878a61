/* One case: a level, the lines that are played on it, and the right answer to each. A line is added
 * only if the case's stage may send it, so every case is a fair one however it was made. */
#ifndef TY_COURSE_EXERCISE_CASE_H
#define TY_COURSE_EXERCISE_CASE_H

#include "course/exercise/assignment.h"

enum { TY_MAX_CASE_LINES = 400 };

/* Start it as {0}, and free it whether or not it could be begun. */
typedef struct ty_case {
    const ty_assignment *assignment;
    int stage;
    ty_level *level;
    ty_state *state; /* after the last line */
    ty_state *trial; /* after the line that was tried last */
    int length;
    int aimed_length; /* how many of the first lines are aimed at a rule, and not random */
    ty_text script;   /* the lines, each ended by \n */
    ty_text answers;  /* likewise all the fields after each of them, of later stages too */
    ty_rule_set rules[TY_MAX_CASE_LINES];
    int still_lines; /* how many lines in a row have just left the stage's fields as they were */
} ty_case;

/* What a line would do. */
typedef struct ty_line_effect {
    ty_rule_set rules;
    bool is_refused; /* in whole or in part */
    bool ends_game;
} ty_line_effect;

/* Begins a case on a level, after putting the course's options into its sheet. In a stage with a
 * request, that line is the whole case. False if the game refuses the level. */
bool ty_case_begin(ty_case *one, const ty_assignment *assignment, int stage, ty_sheet *sheet);
void ty_case_free(ty_case *one);

/* Both are false for a line that may not be sent: one that is ill-formed, follows the result, or
 * needs a rule of a later stage. */
bool ty_case_try(ty_case *one, ty_span line, ty_line_effect *effect);
bool ty_case_add(ty_case *one, ty_span line);
/* Adds lines up to the first that may not be sent, and says whether that was all of them. */
bool ty_case_add_lines(ty_case *one, ty_span lines, char separator);
/* Begins a case with another's level and its first `length` lines. */
bool ty_case_copy(ty_case *copy, const ty_case *one, int length);

static inline const ty_exercise_stage *ty_case_stage(const ty_case *one) {
    return &one->assignment->exercise->stages[one->stage];
}

/* Whether the stage's fields change along it, so that no constant answer can pass. */
bool ty_case_changes(const ty_case *one);
ty_rule_set ty_case_rules(const ty_case *one);
/* Reads the level back as a sheet, to be freed either way. */
bool ty_case_sheet(const ty_case *one, ty_sheet *sheet);
/* Appends the program's whole input. */
void ty_case_write_input(const ty_case *one, ty_text *out);
/* Appends the whole output of a finished program. */
void ty_case_write_output(const ty_case *one, ty_text *out);
/* Appends the level for a reader: less its heading, and the options that are as usual. */
void ty_case_write_short_level(const ty_case *one, ty_text *out);

/* A line of a text, counted from 0 and less its end. */
ty_span ty_line_at(const ty_text *lines, int index);

#endif
