/* The room's first screen: it passes the platform's answers to the client, and acts on its news. */

#include <stdio.h>

#include "app/screens/room/room.h"
#include "app/screens/screens.h"
#include "app/store/replays.h"
#include "app/store/store.h"
#include "tileyard/registry.h"

#define JOIN_TITLE "Play together"

static void on_saved(void *context, int tag, const ty_input *input) {
    (void)tag;
    const ty_screen *screen = context;
    if (input->status != TY_ANSWER_OK)
        ty_toast(screen->app, TY_TOAST_PROBLEM, "The replay wasn't saved: %.*s",
                 TY_ANSWER_TEXT(input));
    else
        ty_toast(screen->app, TY_TOAST_NEWS, "Saved %.*s", TY_ANSWER_TEXT(input));
}

/* Everyone who has seen a game keeps its replay, even if the next has begun meanwhile. */
static void fetch_replay_to_keep(ty_room_screen *room) {
    const int finished = room->client.state.last_finished;
    if (finished == 0 || finished != room->shown_match || finished == room->kept_match ||
        room->client.status != TY_CLIENT_INSIDE)
        return;
    room->kept_match = finished;
    ty_room_client_say(&room->client, "last_replay");
}

static void keep_replay(ty_app *app, ty_span replay) {
    ty_match *match = ty_replay_read(ty_find_game, replay.data, replay.length, NULL, NULL);
    if (match)
        ty_replay_keep(app, match, "in a room", NULL);
    ty_match_free(match);
}

static void use_replay(ty_room_screen *room) {
    const ty_room_client *client = &room->client;
    const ty_span replay = ty_span_of(ty_text_string(&client->replay));
    ty_error error;
    const int use = room->replay_use;
    room->replay_use = TY_REPLAY_TO_KEEP;
    keep_replay(room->screen.app, replay);
    if (use == TY_REPLAY_TO_VIEW) {
        if (!ty_go(room->screen.app)->to_viewer(room->screen.app, replay, &error))
            ty_toast_error(room->screen.app, &error);
    } else if (use == TY_REPLAY_TO_DOWNLOAD && client->state.level) {
        char name[TY_NAME_SIZE];
        snprintf(name, sizeof name, "%s-room-%.4s-%d.replay", client->state.level->game->name,
                 client->link.room, client->state.match);
        ty_app_ask(room->screen.app,
                   (ty_request){TY_REQUEST_DOWNLOAD, .name = name, .data = replay}, on_saved, room,
                   0);
    }
}

static bool has_token(const ty_room_client *client, const ty_room_link *link) {
    for (int i = 0; i < client->tokens.count; i++)
        if (strcmp(client->tokens.items[i].link.room, link->room) == 0)
            return true;
    return false;
}

/* The join screen is only shown to those who have something to fill in. */
static void skip_the_form(ty_room_screen *room) {
    ty_room_link link;
    if (room->link_given && ty_link_parse(room->link, &link, NULL) && link.room[0] &&
        (ty_app_settings(room->screen.app)->name[0] || room->client.is_bot ||
         has_token(&room->client, &link)))
        ty_room_enter(room, &link, NULL);
}

static void close_game(ty_room_screen *room) {
    if (room->game)
        ty_screen_close(room->game);
    room->game = NULL;
}

static void follow_status(ty_room_screen *room, bool remembered) {
    const bool inside = room->client.status >= TY_CLIENT_INSIDE;
    if (remembered)
        skip_the_form(room);
    if (inside == room->was_inside)
        return;
    room->was_inside = inside;
    room->screen.list = (ty_list){0};
    room->shown_match = room->kept_match = 0;
    ty_screen_focus(&room->screen, 0);
    if (inside) {
        ty_room_set_link(room, &room->client.link);
    } else {
        close_game(room);
        ty_screen_close_above(&room->screen);
    }
}

/* Each new game comes to the front by itself, once. */
static void follow_game(ty_room_screen *room, unsigned news) {
    const ty_room_state *state = &room->client.state;
    if (news & TY_CLIENT_LEVEL) {
        room->shown_match = room->game ? 0 : room->shown_match;
        close_game(room);
    } else if ((news & TY_CLIENT_ROOM) && state->phase == TY_ROOM_LOBBY) {
        close_game(room);
    } else if ((news & TY_CLIENT_STEP) && state->match != room->shown_match) {
        room->shown_match = state->match;
        close_game(room);
        ty_screen_close_above(&room->screen);
        ty_room_game_open(room);
    } else if (room->game) {
        ty_room_game_update(room, news);
    }
}

static void report_bot(ty_room_screen *room, ty_room_bot_news news) {
    const char *problem = ty_text_string(&room->bot.problem);
    if (news == TY_ROOM_BOT_FAULT)
        ty_toast(room->screen.app, TY_TOAST_NEWS, "Your bot: %s", problem);
    if (news != TY_ROOM_BOT_GONE)
        return;
    ty_notice_open(room->screen.app, "Your bot stopped; the seat is yours to play", problem);
    if (room->game)
        ty_room_game_update(room, TY_CLIENT_ROOM);
}

typedef enum page { WAITING, JOIN, LOBBY } page;

static page page_of(const ty_room_client *client) {
    if (client->status >= TY_CLIENT_INSIDE && client->state.has_room)
        return LOBBY;
    return client->status == TY_CLIENT_OUTSIDE ? JOIN : WAITING;
}

static void on_answer(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_room_screen *room = context;
    ty_room_client *client = &room->client;
    const bool remembering = client->status == TY_CLIENT_STARTING;
    const page before = page_of(client);
    const unsigned news = ty_room_client_input(client, input, ty_app_now(room->screen.app));
    const ty_room_bot_news bot_news =
        ty_room_bot_input(&room->bot, input, news, ty_app_now(room->screen.app));
    if (page_of(client) != before)
        ty_screen_focus(&room->screen, 0);
    if (news & TY_CLIENT_STATUS)
        follow_status(room, remembering);
    if (news & TY_CLIENT_ROOM)
        ty_room_sit_if_wanted(room);
    if ((news & TY_CLIENT_NOTICE) && strcmp(client->code, "late") != 0)
        ty_toast(room->screen.app,
                 strcmp(client->code, "illegal") == 0 ? TY_TOAST_REFUSAL : TY_TOAST_PROBLEM, "%s",
                 ty_text_string(&client->notice));
    if (news & TY_CLIENT_REPLAY)
        use_replay(room);
    fetch_replay_to_keep(room);
    follow_game(room, news);
    report_bot(room, bot_news);
}

static int ask(void *context, ty_request request) {
    return ty_app_ask(((ty_screen *)context)->app, request, on_answer, context, 0);
}

static void tell(void *context, ty_request request) {
    ty_app_tell(((ty_screen *)context)->app, request);
}

static void advance(ty_screen *screen) {
    ty_room_screen *room = (ty_room_screen *)screen;
    ty_room_client *client = &room->client;
    const ty_settings *settings = ty_app_settings(screen->app);
    if (client->status == TY_CLIENT_INSIDE &&
        (client->assisted != settings->assist || strcmp(client->name, settings->name) != 0)) {
        ty_room_take_profile(room);
        ty_room_client_send_profile(client);
    }
    screen->title = page_of(client) == LOBBY ? "Room" : JOIN_TITLE;
    ty_room_client_advance(client, ty_app_now(screen->app));
    report_bot(room, ty_room_bot_advance(&room->bot, ty_app_now(screen->app)));
    if (ty_room_client_wake_time(client) >= 0)
        ty_app_wake_at(screen->app, ty_room_client_wake_time(client));
    if (ty_room_bot_wake_time(&room->bot) >= 0)
        ty_app_wake_at(screen->app, ty_room_bot_wake_time(&room->bot));
}

static void draw(ty_screen *screen, ty_ui *ui) {
    ty_room_screen *room = (ty_room_screen *)screen;
    if (page_of(&room->client) == LOBBY)
        ty_lobby_draw(room, ui);
    else
        ty_join_draw(room, ui);
}

/* A level that the host drops on the lobby is meant for the room. */
static bool input(ty_screen *screen, const ty_input *event) {
    ty_room_screen *room = (ty_room_screen *)screen;
    if (event->kind != TY_INPUT_OPEN || page_of(&room->client) != LOBBY || !ty_room_is_host(room) ||
        room->client.state.phase == TY_ROOM_PLAYING ||
        ty_is_replay(event->data.data, event->data.length))
        return false;
    ty_room_setup_open(room, event);
    return true;
}

static void back(ty_screen *screen) {
    if (((ty_room_screen *)screen)->client.status < TY_CLIENT_INSIDE) {
        ty_screen_close(screen);
        return;
    }
    ty_dialog_open(screen, TY_ASKED_TO_LEAVE, "Leave the room?",
                   "Your seat goes to a bot, or to anyone who takes it.",
                   (const char *const[]){"Stay", "Leave", NULL});
}

static void leave(ty_room_screen *room) {
    ty_room_client_leave(&room->client);
    ty_room_bot_choose(&room->bot, NULL);
    follow_status(room, false);
    ty_room_set_link(room, &(ty_room_link){.server = room->client.link.server});
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    ty_room_screen *room = (ty_room_screen *)screen;
    ty_settings *settings = ty_app_settings(screen->app);
    if (tag == TY_ASKED_TO_LEAVE && button == 1) {
        leave(room);
    } else if (tag == TY_ASKED_TO_STOP && button == 1) {
        ty_room_client_say(&room->client, "stop");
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
    room->bot.outside_id = room->client.connection = 0;
    ty_room_bot_free(&room->bot);
    ty_room_client_free(&room->client);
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
    room->screen.title = JOIN_TITLE;
    room->link_given = url != NULL;
    ty_span_copy(ty_span_of(url ? url : ""), room->link, sizeof room->link);
    ty_room_client_init(&room->client, (ty_requester){room, ask, tell}, "state:rooms.txt");
    ty_room_bot_init(&room->bot, &room->client, ty_app_fresh_seed(app));
    ty_room_seat_bot(room, bot);
}
