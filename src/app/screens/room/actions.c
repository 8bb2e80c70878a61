/* What the room's screens ask of its client. */
#include <stdio.h>

#include "app/screens/room/room.h"
#include "tileyard/registry.h"

enum { WIDE_EMS = 80, WIDE_CELLS = 104 };

bool ty_room_is_host(const ty_room_screen *room) {
    return room->client.state.has_room && room->client.state.host == room->client.state.you;
}

void ty_room_describe_seat(const ty_room_screen *room, int seat, char *out, size_t size) {
    const ty_room_state *state = &room->client.state;
    const ty_room_state_member *member = ty_room_state_find(state, state->seats[seat].member);
    if (!member)
        snprintf(out, size, "%s", state->seats[seat].bot);
    else
        snprintf(out, size, "%s%s", member->name,
                 !member->here    ? " (away)"
                 : member->is_bot ? " (bot)"
                                  : "");
}

const char *ty_room_start_label(const ty_room_screen *room) {
    const ty_room_state *state = &room->client.state;
    if (state->phase != TY_ROOM_OVER)
        return "Start";
    return state->series.first_to > 1 && !ty_series_is_over(state->series) ? "Next game"
                                                                           : "Rematch";
}

void ty_room_take_profile(ty_room_screen *room) {
    const ty_settings *settings = ty_app_settings(room->screen.app);
    ty_span_copy(ty_span_of(settings->name), room->client.name, sizeof room->client.name);
    room->client.assisted = settings->assist;
}

void ty_room_enter(ty_room_screen *room, const ty_room_link *link, const ty_game *game) {
    ty_room_take_profile(room);
    if (!game) {
        ty_room_client_join(&room->client, link);
        return;
    }
    ty_text setup = {0};
    ty_json_string(&setup, "game", game->name);
    if (ty_view_of(game)->tick_option)
        ty_json_int(&setup, "first_to", TY_USUAL_SERIES);
    ty_room_client_create(&room->client, link, ty_text_string(&setup));
    ty_text_free(&setup);
    room->wants_a_seat = true;
}

void ty_room_sit_if_wanted(ty_room_screen *room) {
    const ty_room_state *state = &room->client.state;
    if (!room->wants_a_seat || !state->has_room || room->client.status != TY_CLIENT_INSIDE)
        return;
    room->wants_a_seat = false;
    if (!ty_room_state_seats_of(state, state->you) && ty_room_state_fairest_seat(state) >= 0)
        ty_room_client_sit(&room->client, ty_seat_bit(ty_room_state_fairest_seat(state)));
}

void ty_room_seat_bot(ty_room_screen *room, const char *bot) {
    ty_room_bot_choose(&room->bot, bot);
    room->wants_a_seat = bot != NULL;
    ty_room_sit_if_wanted(room);
}

void ty_room_fetch_replay(ty_room_screen *room, bool to_view) {
    room->replay_use = to_view ? TY_REPLAY_TO_VIEW : TY_REPLAY_TO_DOWNLOAD;
    ty_room_client_say(&room->client, "replay");
}

/* A browser also puts it in its address bar, so that reloading comes back to the same place. */
void ty_room_set_link(ty_room_screen *room, const ty_room_link *link) {
    ty_text address = {0};
    ty_link_write(link, &address);
    ty_span_copy(ty_span_of(ty_text_string(&address)), room->link, sizeof room->link);
    ty_text_free(&address);
    ty_app_set_address(room->screen.app, room->link);
}

ty_box ty_room_take_side(ty_ui *ui, ty_box *rest) {
    if (rest->width < (ui->cells ? WIDE_CELLS : WIDE_EMS) * ui->em)
        return (ty_box){0};
    const ty_box side = ty_ui_take_right(ui, rest, rest->width * 0.36F);
    ty_ui_take_right(ui, rest, ui->gap);
    return side;
}
