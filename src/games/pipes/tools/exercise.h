/* What the parts of Pipes' exercise share. */
#ifndef TY_GAMES_PIPES_EXERCISE_H
#define TY_GAMES_PIPES_EXERCISE_H

#include "tileyard/exercise.h"

enum pipes_stage {
    TURNS_STAGE,
    WALK_STAGE,
    WATER_STAGE,
    LEAKS_STAGE,
    ENDS_STAGE,
    CAMPING_STAGE,
    SUPPLIES_STAGE,
    INSERT_STAGE,
    RESULT_STAGE
};

extern const ty_exercise_rule ty_pipes_exercise_rules[];
ty_rule_set ty_pipes_rules_used(const ty_exercise_step *step);

extern const ty_aimed_case ty_pipes_turns_cases[], ty_pipes_walk_cases[], ty_pipes_water_cases[],
    ty_pipes_leaks_cases[], ty_pipes_ends_cases[], ty_pipes_camping_cases[],
    ty_pipes_supplies_cases[], ty_pipes_insert_cases[], ty_pipes_result_cases[];

#endif
