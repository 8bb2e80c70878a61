/* What a position is worth, by a rule of thumb. */
#include "games/ctf/bots/bots.h"

enum {
    LIFE_WORTH = 60,
    MOST_LIVES_COUNTED = 8, /* above those of a new player */
    ABSENCE_COST = 6,       /* each tick until a respawn */
    LONGEST_ABSENCE = 40,
    CARRY_COST = 16,  /* each step between the enemy's flag and home */
    FETCH_COST = 8,   /* each step between that flag and the nearest player */
    STRAGGLE_COST = 1 /* and the same for every player */
};

static int team_worth(const ctf_position *position, int team) {
    const ctf_level *level = position->level;
    const ctf_flag *enemy_flag = &position->state->flags[!team];
    int worth = -CARRY_COST * ctf_steps_home(position->distances, team, enemy_flag->at);
    int soonest = CTF_NO_ROUTE;
    for (int seat = ctf_first_seat(level, team); seat < ctf_end_seat(level, team); seat++) {
        const ctf_player *player = &position->state->players[seat];
        const bool alive = player->lives > 0;
        const int absence = alive ? 0 : ty_min(player->respawn_in, LONGEST_ABSENCE);
        const int spare_lives = alive ? player->lives - level->base.options[CTF_LIVES] : 0;
        const ty_point from = alive ? player->at : level->spawns[seat];
        const int ticks = absence + ctf_steps(position->distances, team, from, enemy_flag->at);
        worth += LIFE_WORTH * ty_min(spare_lives, MOST_LIVES_COUNTED) - ABSENCE_COST * absence -
                 STRAGGLE_COST * ticks;
        soonest = ty_min(soonest, ticks);
    }
    return worth - FETCH_COST * soonest;
}

int ty_ctf_position_worth(const ctf_position *position, int team) {
    return team_worth(position, team) - team_worth(position, !team);
}
