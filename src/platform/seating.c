#include "platform/seating.h"

#include <string.h>

/* The seats that a name stands for: one seat's, a team's, or "all". */
static ty_seats seats_named(const ty_level *level, ty_span name, ty_error *error) {
    const int seat = ty_level_find_seat(level, name);
    if (seat >= 0)
        return ty_seat_bit(seat);
    if (ty_span_is(name, "all"))
        return ty_seat_bit(level->seat_count) - 1;
    const char *known[TY_MAX_SEATS + 4] = {0};
    int count = 0;
    for (; count < level->seat_count; count++)
        known[count] = level->seats[count].name;
    for (int team = 0; team < 2 && !ty_is_solo(level->game); team++) {
        if (ty_span_is(name, level->game->teams[team]))
            return ty_level_team_seats(level, team);
        known[count++] = level->game->teams[team];
    }
    known[count] = "all";
    ty_reject_unknown(error, 0, "seat", name, known);
    return 0;
}

bool ty_seat_players(const ty_level *level, const char *const *wishes, const char **players,
                     ty_error *error) {
    for (; *wishes; wishes++) {
        const char *equals = strchr(*wishes, '=');
        if (!equals || equals == *wishes || !equals[1])
            return ty_reject(error, 0, "a seat is given as SEAT=human or SEAT=BOT, as in %s=rookie",
                             level->seats[0].name);
        const ty_span name = ty_span_trim((ty_span){*wishes, (size_t)(equals - *wishes)});
        const ty_seats seats = seats_named(level, name, error);
        if (!seats)
            return false;
        for (int seat = 0; seat < level->seat_count; seat++)
            if (ty_has_seat(seats, seat))
                players[seat] = ty_span_is(ty_span_of(equals + 1), "human") ? "human" : equals + 1;
    }
    return true;
}
