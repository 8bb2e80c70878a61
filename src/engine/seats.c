#include "tileyard/state.h"

#include <stdio.h>

void ty_level_add_seat(ty_level *level, const char *stem, int number, int team) {
    ty_seat *seat = &level->seats[level->seat_count++];
    snprintf(seat->name, sizeof seat->name, "%s%d", stem, number);
    seat->team = team;
}

int ty_level_find_seat(const ty_level *level, ty_span name) {
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_span_is(name, level->seats[seat].name))
            return seat;
    return -1;
}

bool ty_reject_seat(const ty_level *level, ty_span name, ty_error *error) {
    const char *names[TY_MAX_SEATS + 1] = {0};
    for (int seat = 0; seat < level->seat_count; seat++)
        names[seat] = level->seats[seat].name;
    return ty_reject_unknown(error, 0, "seat", name, names);
}

ty_seats ty_level_team_seats(const ty_level *level, int team) {
    ty_seats seats = 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (level->seats[seat].team == team)
            seats |= ty_seat_bit(seat);
    return seats;
}

const char *ty_level_team_name(const ty_level *level, int team) {
    return ty_is_solo(level->game) ? level->seats[0].name : level->game->teams[team];
}

int ty_first_seat(ty_seats seats) {
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (ty_has_seat(seats, seat))
            return seat;
    return -1;
}
