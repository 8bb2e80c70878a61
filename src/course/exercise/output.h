/* A student's standard output, sorted into its state lines and its own log. */
#ifndef TY_COURSE_EXERCISE_OUTPUT_H
#define TY_COURSE_EXERCISE_OUTPUT_H

#include "course/exercise/case.h"

/* Start it as {0}. */
typedef struct ty_output {
    int count;
    ty_text states; /* what follows "state" on each of `count` lines */
    ty_text log;
} ty_output;

void ty_output_read(ty_output *output, const ty_exercise *exercise, ty_span printed);
void ty_output_free(ty_output *output);

/* The first line of a text that has one of the exercise's fields; empty if none has. */
ty_span ty_line_with_fields(const ty_exercise *exercise, ty_span text);
/* The value of a field on a state line; the last one, if it is there twice. */
bool ty_field_value(ty_span fields, ty_span name, ty_span *value);
/* How often a ';'-joined list has an item. */
int ty_list_count(ty_span list, ty_span item);
/* Whether two values are the same, but for the order within a list. */
bool ty_same_value(ty_span a, ty_span b);

#endif
