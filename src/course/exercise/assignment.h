/* A game's exercise as one course sets it: with its own options, and its own weights. */
#ifndef TY_COURSE_EXERCISE_ASSIGNMENT_H
#define TY_COURSE_EXERCISE_ASSIGNMENT_H

#include "tileyard/exercise.h"

typedef struct ty_assignment {
    const ty_game *game;
    const ty_exercise *exercise;
    int stage_count;
    int weights[TY_MAX_STAGES];
    bool is_set[TY_MAX_OPTIONS]; /* the course gives this option one value in every case */
    int options[TY_MAX_OPTIONS];
} ty_assignment;

/* `settings` is a NULL-ended list of "KEY=VALUE", and `weights` is "STAGE=N,...". Either may be
 * NULL. A stage that isn't named weighs 1. */
bool ty_assignment_init(ty_assignment *assignment, const ty_game *game, const char *const *settings,
                        const char *weights, ty_error *error);
/* The index of the stage with that name, or that number from 1; or -1 with the reason. */
int ty_assignment_find_stage(const ty_assignment *assignment, ty_span name, ty_error *error);
/* Appends the flags that make this assignment again, each with a space before it. */
void ty_assignment_write_settings(const ty_assignment *assignment, ty_text *out);
void ty_assignment_write_weights(const ty_assignment *assignment, ty_text *out);
/* From 0 to 100, in hundredths, rounded down. A stage with no cases doesn't count. */
double ty_assignment_score(const ty_assignment *assignment, const int *passed, const int *cases);

/* The course's value for an option, or else the game's. */
static inline int ty_assignment_usual(const ty_assignment *assignment, int option) {
    return assignment->is_set[option] ? assignment->options[option]
                                      : assignment->game->options[option].initial;
}

/* Whether the exercise itself gives an option its value. */
bool ty_option_is_fixed(const ty_exercise *exercise, const char *key);
/* The rules that the stages from `first` to `last` introduce. */
ty_rule_set ty_rules_of_stages(const ty_exercise *exercise, int first, int last);
/* A field's name less its owner: "at" for "red1.at". */
ty_span ty_field_key(ty_span name);
/* The row for a field such as "red1.at", or NULL. */
const ty_exercise_field *ty_field_find(const ty_exercise *exercise, ty_span name);
/* Takes the next "name=value" off a state line, passing over any other words. */
bool ty_field_next(ty_span *rest, ty_span *name, ty_span *value);
/* Appends those fields of a state line that a stage compares, each with a space before it. */
void ty_fields_of_stage(const ty_exercise *exercise, int stage, ty_span fields, ty_text *out);

#endif
