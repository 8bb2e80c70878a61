/* What the parts of Capture the Flag's exercise share. */
#ifndef TY_GAMES_CTF_EXERCISE_H
#define TY_GAMES_CTF_EXERCISE_H

#include "tileyard/exercise.h"

enum ctf_stage {
    WALK_STAGE,
    RANK_STAGE,
    CHARGE_STAGE,
    SHOOT_STAGE,
    RESPAWN_STAGE,
    MINES_STAGE,
    FOOD_STAGE,
    FLAGS_STAGE,
    RESULT_STAGE,
    VARIANTS_STAGE
};

extern const ty_exercise_rule ty_ctf_exercise_rules[];
ty_rule_set ty_ctf_rules_used(const ty_exercise_step *step);

extern const ty_aimed_case ty_ctf_walk_cases[], ty_ctf_rank_cases[], ty_ctf_charge_cases[],
    ty_ctf_shoot_cases[], ty_ctf_respawn_cases[], ty_ctf_mines_cases[], ty_ctf_food_cases[],
    ty_ctf_flags_cases[], ty_ctf_result_cases[], ty_ctf_variants_cases[];

#endif
