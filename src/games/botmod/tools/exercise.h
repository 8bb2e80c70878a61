/* What BotMod's exercise and its aimed cases share. */
#ifndef TY_GAMES_BOTMOD_EXERCISE_H
#define TY_GAMES_BOTMOD_EXERCISE_H

#include "tileyard/exercise.h"

extern const ty_aimed_case ty_botmod_move_cases[], ty_botmod_power_cases[],
    ty_botmod_rescue_cases[], ty_botmod_result_cases[];

#endif
