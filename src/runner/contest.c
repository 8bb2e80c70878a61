#include "runner/contest.h"

const char *ty_trouble_name(ty_trouble trouble) {
    static const char *const names[TY_TROUBLE_KINDS] = {[TY_NO_TROUBLE] = "",
                                                        [TY_DIDNT_START] = "didn't start",
                                                        [TY_CRASHED] = "crashed",
                                                        [TY_TOO_SLOW] = "too slow",
                                                        [TY_DIDNT_FLUSH] = "forgot to flush",
                                                        [TY_MALFORMED] = "malformed answer",
                                                        [TY_ILLEGAL] = "illegal action",
                                                        [TY_OVER_LIMIT] = "over a limit"};
    return names[trouble];
}

bool ty_contender_open(ty_contender *contender, const ty_game *game, const char *bot,
                       const ty_sandbox *sandbox, ty_error *error) {
    ty_error unknown = {0};
    *contender = (ty_contender){.name = bot, .strategy = ty_strategy_find(game, bot, &unknown)};
    if (contender->strategy)
        return true;
    if (!ty_names_a_program(bot) && !strpbrk(bot, "./"))
        return ty_reject(error, 0, "%s (nor is it a file, a folder or a command)", unknown.message);
    return ty_program_open(&contender->program, bot, sandbox, error) &&
           ty_program_check_game(&contender->program, bot, game->name, error);
}

ty_contest ty_contest_of(const ty_level *level, uint64_t seed, ty_limits limits,
                         const ty_contender *first, const ty_contender *second) {
    ty_contest contest = {.level = level, .seed = seed, .limits = limits};
    contest.participants[contest.count++] = (ty_participant){first, ty_level_team_seats(level, 0)};
    if (!ty_is_solo(level->game))
        contest.participants[contest.count++] =
            (ty_participant){second, ty_level_team_seats(level, 1)};
    return contest;
}

void ty_conduct_free(ty_conduct *conduct) {
    ty_text_free(&conduct->fault_lines);
    ty_text_free(&conduct->log);
}

void ty_contest_free(ty_contest *contest) {
    for (int i = 0; i < contest->count; i++)
        ty_conduct_free(&contest->participants[i].conduct);
}
