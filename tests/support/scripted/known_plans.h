#ifndef TESTS_SUPPORT_SCRIPTED_KNOWN_PLANS_H
#define TESTS_SUPPORT_SCRIPTED_KNOWN_PLANS_H

#include "support/scripted/plans.h"

/* The plans that once beat `master`, and those that the search now finds the most dangerous. */
static const struct known_plan {
    const ty_game *game;
    const char *level;
    scripted_plan plan;
} known_plans[] = {
    {&ty_pipes_game, "two-valleys", {PIPES_SABOTEURS, PUNCTURE, OR_ELSE, PUNCTURE}},
    {&ty_pipes_game, "boom-town", {PIPES_PLUMBERS, DETACH_AT_SPRINGS, OR_ELSE, REPAIR_AT_SPRINGS}},
    {&ty_pipes_game, "boom-town", {PIPES_SABOTEURS, PUNCTURE_AT_CISTERNS, OR_ELSE, BLOCK_LEAKS}},
    {&ty_pipes_game, "lost-springs", {PIPES_PLUMBERS, SKIP_PUMPS, OR_ELSE, REPAIR}},
    {&ty_pipes_game, "tar-pits", {PIPES_PLUMBERS, REPAIR, OR_ELSE, SKIP_PUMPS}},
    {&ty_pipes_game,
     "crater",
     {PIPES_SABOTEURS, PUNCTURE_AT_CISTERNS, OR_ELSE, PUNCTURE_AT_CISTERNS}},
    {&ty_pipes_game, "boom-town", {PIPES_PLUMBERS, SKIP_PUMPS, OR_ELSE, REPAIR_AT_SPRINGS}},
    {&ty_pipes_game, "lost-springs", {PIPES_SABOTEURS, PUNCTURE_WIDEST, THE_OTHERS, PUNCTURE}},
    {&ty_pipes_game, "tar-pits", {PIPES_SABOTEURS, GREASE_LEAKS, OR_ELSE, PUNCTURE_WIDEST}},
    {&ty_pipes_game, "delta", {PIPES_SABOTEURS, PUNCTURE_AT_CISTERNS, OR_ELSE, BLOCK_LEAKS}},
    {&ty_pipes_game, "bottleneck", {PIPES_SABOTEURS, BLOCK_LEAKS, WHEN_AHEAD, PUNCTURE_WIDEST}},
    {&ty_pipes_game,
     "twin-forks",
     {PIPES_SABOTEURS, PUNCTURE_AT_SPRINGS, OR_ELSE, PUNCTURE_AT_CISTERNS}},
    {&ty_ctf_game, "crossroads", {CTF_RED, HUNT, WHEN_AHEAD, WAIT_AT_SPAWNS}},
    {&ty_ctf_game, "classic", {CTF_RED, HUNT, WHEN_AHEAD, WAIT_AT_SPAWNS}},
    {&ty_ctf_game, "courtyard", {CTF_RED, RUSH, OR_ELSE, GUARD_FLAG}},
    {&ty_ctf_game, "minefield", {CTF_RED, MINE_FLAG, THE_OTHERS, GUARD_FLAG}},
    {&ty_ctf_game, "warren", {CTF_RED, MINE_FLAG, THE_OTHERS, GUARD_FLAG}},
    {&ty_ctf_game, "three-bridges", {CTF_RED, EAT, WHEN_AHEAD, HUNT}},
};

#endif
