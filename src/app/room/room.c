/* The room's first screen: it passes the platform's answers to the visit, and acts on its news. */
#include "app/room/room.h"

#include <stdio.h>

#include "app/room/screens.h"
#include "app/screens/screens.h"

#define DOOR_TITLE "Play together"

bool ty_room_is_host(const ty_room_screen *room) {
    return room->visit.mirror.has_room && room->visit.mirror.host == room->visit.mirror.you;
}

void ty_room_describe_seat(const ty_room_screen *room, int seat, char *out, size_t size) {
    const ty_mirror *mirror = &room->visit.mirror;
    const ty_mirror_member *member = ty_mirror_find(mirror, mirror->seats[seat].member);
    if (!member)
        snprintf(out, size, "%s", mirror->seats[seat].bot);
    else
        snprintf(out, size, "%s%s", member->name,
                 !member->here    ? " (away)"
                 : member->is_bot ? " (bot)"
                                  : "");
}

static void take_profile_from_settings(ty_room_screen *room) {
    const ty_settings *settings = ty_app_settings(room->screen.app);
    ty_span_copy(ty_span_of(settings->name), room->visit.name, sizeof room->visit.name);
    room->visit.assisted = settings->assist;
}

void ty_room_enter(ty_room_screen *room, const ty_link *link, const ty_game *game) {
    take_profile_from_settings(room);
    if (!game) {
        ty_visit_join(&room->visit, link);
        return;
    }
    ty_text setup = {0};
    ty_json_string(&setup, "game", game->name);
    ty_visit_create(&room->visit, link, ty_text_string(&setup));
    ty_text_free(&setup);
    room->wants_a_seat = true;
}

static void take_a_seat_if_wanted(ty_room_screen *room) {
    const ty_mirror *mirror = &room->visit.mirror;
    if (!room->wants_a_seat || !mirror->has_room || room->visit.stage != TY_VISIT_INSIDE)
        return;
    room->wants_a_seat = false;
    if (!ty_mirror_seats_of(mirror, mirror->you) && ty_mirror_fairest_seat(mirror) >= 0)
        ty_visit_sit(&room->visit, ty_seat_bit(ty_mirror_fairest_seat(mirror)));
}

void ty_room_seat_bot(ty_room_screen *room, const char *bot) {
    ty_pilot_choose(&room->pilot, bot);
    room->wants_a_seat = bot != NULL;
    take_a_seat_if_wanted(room);
}

void ty_room_fetch_replay(ty_room_screen *room, bool to_view) {
    room->wants_to_view = to_view;
    ty_visit_say(&room->visit, "replay");
}

static void on_saved(void *context, int tag, const ty_input *input) {
    (void)tag;
    const ty_screen *screen = context;
    if (input->status != TY_ANSWER_OK)
        ty_toast(screen->app, TY_TOAST_PROBLEM, "The replay wasn't saved: %.*s",
                 TY_ANSWER_TEXT(input));
    else
        ty_toast(screen->app, TY_TOAST_NEWS, "Saved %.*s", TY_ANSWER_TEXT(input));
}

static void use_replay(ty_room_screen *room) {
    const ty_visit *visit = &room->visit;
    const ty_span replay = ty_span_of(ty_text_string(&visit->replay));
    ty_error error;
    if (room->wants_to_view) {
        if (!ty_viewer_open(room->screen.app, replay, &error))
            ty_toast_error(room->screen.app, &error);
    } else if (visit->mirror.level) {
        char name[TY_NAME_SIZE];
        snprintf(name, sizeof name, "%s-room-%.4s-%d.replay", visit->mirror.level->game->name,
                 visit->link.room, visit->mirror.match);
        ty_app_ask(room->screen.app,
                   (ty_request){TY_REQUEST_DOWNLOAD, .name = name, .data = replay}, on_saved, room,
                   0);
    }
}

/* A browser also puts it in its address bar, so that reloading comes back to the same place. */
void ty_room_set_link(ty_room_screen *room, const ty_link *link) {
    ty_text address = {0};
    ty_link_write(link, &address);
    ty_span_copy(ty_span_of(ty_text_string(&address)), room->link, sizeof room->link);
    ty_text_free(&address);
    ty_app_set_address(room->screen.app, room->link);
}

static bool has_ticket(const ty_visit *visit, const ty_link *link) {
    for (int i = 0; i < visit->tickets.count; i++)
        if (strcmp(visit->tickets.items[i].link.room, link->room) == 0)
            return true;
    return false;
}

/* The door is only shown to those who have something to fill in. */
static void skip_the_door(ty_room_screen *room) {
    ty_link link;
    if (room->link_given && ty_link_parse(room->link, &link, NULL) && link.room[0] &&
        (ty_app_settings(room->screen.app)->name[0] || room->visit.is_bot ||
         has_ticket(&room->visit, &link)))
        ty_room_enter(room, &link, NULL);
}

static void close_game(ty_room_screen *room) {
    if (room->game)
        ty_screen_close(room->game);
    room->game = NULL;
}

static void follow_stage(ty_room_screen *room, bool remembered) {
    const bool inside = room->visit.stage >= TY_VISIT_INSIDE;
    if (remembered)
        skip_the_door(room);
    if (inside == room->was_inside)
        return;
    room->was_inside = inside;
    room->list = (ty_list){0};
    room->shown_match = 0;
    ty_screen_focus(&room->screen, 0);
    if (inside) {
        ty_room_set_link(room, &room->visit.link);
    } else {
        close_game(room);
        ty_screen_close_above(&room->screen);
    }
}

/* Each new game comes to the front by itself, once. */
static void follow_game(ty_room_screen *room, unsigned news) {
    const ty_mirror *mirror = &room->visit.mirror;
    if (news & TY_VISIT_LEVEL) {
        room->shown_match = room->game ? 0 : room->shown_match;
        close_game(room);
    } else if ((news & TY_VISIT_ROOM) && mirror->phase == TY_ROOM_LOBBY) {
        close_game(room);
    } else if ((news & TY_VISIT_STEP) && mirror->match != room->shown_match) {
        room->shown_match = mirror->match;
        close_game(room);
        ty_screen_close_above(&room->screen);
        ty_room_game_open(room);
    } else if (room->game) {
        ty_room_game_update(room, news);
    }
}

static void report_pilot(ty_room_screen *room, ty_pilot_news news) {
    const char *problem = ty_text_string(&room->pilot.problem);
    if (news == TY_PILOT_FAULT)
        ty_toast(room->screen.app, TY_TOAST_NEWS, "Your bot: %s", problem);
    if (news != TY_PILOT_GONE)
        return;
    ty_notice_open(room->screen.app, "Your bot stopped; the seat is yours to play", problem);
    if (room->game)
        ty_room_game_update(room, TY_VISIT_ROOM);
}

typedef enum face { WAITING, DOOR, LOBBY } face;

static face face_of(const ty_visit *visit) {
    if (visit->stage >= TY_VISIT_INSIDE && visit->mirror.has_room)
        return LOBBY;
    return visit->stage == TY_VISIT_OUTSIDE ? DOOR : WAITING;
}

static void on_answer(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_room_screen *room = context;
    ty_visit *visit = &room->visit;
    const bool remembering = visit->stage == TY_VISIT_REMEMBERING;
    const face before = face_of(visit);
    const unsigned news = ty_visit_input(visit, input, ty_app_now(room->screen.app));
    const ty_pilot_news pilot_news = ty_pilot_input(&room->pilot, input, news);
    if (face_of(visit) != before)
        ty_screen_focus(&room->screen, 0);
    if (news & TY_VISIT_STAGE)
        follow_stage(room, remembering);
    if (news & TY_VISIT_ROOM)
        take_a_seat_if_wanted(room);
    if ((news & TY_VISIT_NOTICE) && strcmp(visit->code, "late") != 0)
        ty_toast(room->screen.app,
                 strcmp(visit->code, "illegal") == 0 ? TY_TOAST_REFUSAL : TY_TOAST_PROBLEM, "%s",
                 ty_text_string(&visit->notice));
    if (news & TY_VISIT_REPLAY)
        use_replay(room);
    follow_game(room, news);
    report_pilot(room, pilot_news);
}

static int ask(void *context, ty_request request) {
    return ty_app_ask(((ty_screen *)context)->app, request, on_answer, context, 0);
}

static void tell(void *context, ty_request request) {
    ty_app_tell(((ty_screen *)context)->app, request);
}

static void advance(ty_screen *screen) {
    ty_room_screen *room = (ty_room_screen *)screen;
    ty_visit *visit = &room->visit;
    const ty_settings *settings = ty_app_settings(screen->app);
    if (visit->stage == TY_VISIT_INSIDE &&
        (visit->assisted != settings->assist || strcmp(visit->name, settings->name) != 0)) {
        take_profile_from_settings(room);
        ty_visit_send_profile(visit);
    }
    screen->title = face_of(visit) == LOBBY ? "Room" : DOOR_TITLE;
    ty_visit_advance(visit, ty_app_now(screen->app));
    report_pilot(room, ty_pilot_advance(&room->pilot, ty_app_now(screen->app)));
    if (ty_visit_wake_time(visit) >= 0)
        ty_app_wake_at(screen->app, ty_visit_wake_time(visit));
    if (ty_pilot_wake_time(&room->pilot) >= 0)
        ty_app_wake_at(screen->app, ty_pilot_wake_time(&room->pilot));
}

static void draw(ty_screen *screen, ty_ui *ui) {
    ty_room_screen *room = (ty_room_screen *)screen;
    if (face_of(&room->visit) == LOBBY)
        ty_lobby_draw(room, ui);
    else
        ty_door_draw(room, ui);
}

/* A level that the host drops on the lobby is meant for the room. */
static bool input(ty_screen *screen, const ty_input *event) {
    ty_room_screen *room = (ty_room_screen *)screen;
    if (event->kind != TY_INPUT_OPEN || face_of(&room->visit) != LOBBY || !ty_room_is_host(room) ||
        room->visit.mirror.phase == TY_ROOM_PLAYING ||
        ty_is_replay(event->data.data, event->data.length))
        return false;
    ty_room_setup_open(room, event);
    return true;
}

static void back(ty_screen *screen) {
    if (((ty_room_screen *)screen)->visit.stage < TY_VISIT_INSIDE) {
        ty_screen_close(screen);
        return;
    }
    ty_dialog_open(screen, TY_ASKED_TO_LEAVE, "Leave the room?",
                   "Your seat goes to a bot, or to anyone who takes it.",
                   (const char *const[]){"Stay", "Leave", NULL});
}

static void leave(ty_room_screen *room) {
    ty_visit_leave(&room->visit);
    ty_pilot_choose(&room->pilot, NULL);
    follow_stage(room, false);
    ty_room_set_link(room, &(ty_link){.server = room->visit.link.server});
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    ty_room_screen *room = (ty_room_screen *)screen;
    ty_settings *settings = ty_app_settings(screen->app);
    if (tag == TY_ASKED_TO_LEAVE && button == 1) {
        leave(room);
    } else if (tag == TY_ASKED_TO_STOP && button == 1) {
        ty_visit_say(&room->visit, "stop");
    } else if (tag == TY_ASKED_FOR_BOT && button == 0 && text[0]) {
        ty_room_seat_bot(room, text);
    } else if (tag == TY_ASKED_FOR_NAME && button == 0) {
        ty_span_copy(ty_span_trim(ty_span_of(text)), settings->name, sizeof settings->name);
        ty_settings_changed(screen->app);
    }
}

static void release(ty_screen *screen) {
    ty_room_screen *room = (ty_room_screen *)screen;
    /* Closing the screen has hung up already. */
    room->pilot.guest = room->visit.connection = 0;
    ty_pilot_free(&room->pilot);
    ty_visit_free(&room->visit);
}

void ty_room_open(ty_app *app, const char *url, const char *bot) {
    static const ty_screen_kind kind = {.name = "room",
                                        .size = sizeof(ty_room_screen),
                                        .draw = draw,
                                        .input = input,
                                        .back = back,
                                        .advance = advance,
                                        .chosen = chosen,
                                        .release = release};
    ty_room_screen *room = ty_screen_push(app, &kind);
    if (!room)
        return;
    room->screen.title = DOOR_TITLE;
    room->link_given = url != NULL;
    ty_span_copy(ty_span_of(url ? url : ""), room->link, sizeof room->link);
    ty_visit_init(&room->visit, (ty_outlet){room, ask, tell}, "state:rooms.txt");
    ty_pilot_init(&room->pilot, &room->visit, ty_app_fresh_seed(app));
    ty_room_seat_bot(room, bot);
}
