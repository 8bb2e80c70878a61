/* Before a room: your name, the link, and the choice of a game to make a room for. */
#include <stdio.h>

#include "app/screens/room/room.h"
#include "app/store/store.h"
#include "tileyard/registry.h"

enum { LINK = 1, NAME, JOIN, LAST_ROOM, ANOTHER, FIRST_GAME };

static void enter(ty_room_screen *room, const ty_room_link *link, const ty_game *game) {
    ty_settings_changed(room->screen.app);
    ty_room_enter(room, link, game);
}

static void draw_notice(const ty_room_screen *room, ty_ui *ui) {
    char sentence[sizeof((ty_error){0}).message];
    const char *notice = ty_text_string(&room->client.notice);
    if (!notice[0])
        return;
    snprintf(sentence, sizeof sentence, "Not in a room: %s", notice);
    ty_ui_next_paragraph(ui, TY_STYLE_WARNING, sentence);
}

static void draw_games(ty_room_screen *room, ty_ui *ui, const ty_room_link *link,
                       bool takes_focus) {
    ty_ui_next_heading(ui, "Make a room");
    for (int i = 0; ty_game_at(i); i++) {
        const ty_game *game = ty_game_at(i);
        if (!ty_rooms_can_host(game))
            continue;
        const ty_button_look look = {.label = game->title, .icon = "people"};
        if (ty_ui_button_as(ui, FIRST_GAME + i, ty_ui_next(ui, ui->row), look))
            enter(room, link, game);
        if (takes_focus)
            ty_screen_focus(&room->screen, FIRST_GAME + i);
        takes_focus = false;
    }
    ty_ui_next_paragraph(ui, TY_STYLE_MUTED,
                         "You then choose the level and the options, and get a link to share. "
                         "To join somebody else's room, open the link that they give you.");
}

/* A browser may only speak to the server that its page came from. */
static void draw_last_room(ty_room_screen *room, ty_ui *ui, const ty_room_link *link) {
    const ty_room_tokens *tokens = &room->client.tokens;
    for (int i = tokens->count - 1; i >= 0; i--) {
        const ty_room_link last = tokens->items[i].link;
        if (link && strcmp(last.server.authority, link->server.authority) != 0)
            continue;
        const ty_button_look look = {.label = "Back to your last room",
                                     .detail = last.server.authority};
        if (ty_ui_button_as(ui, LAST_ROOM, ty_ui_next(ui, ui->row), look))
            enter(room, &last, NULL);
        return;
    }
}

static void draw_room_link(ty_room_screen *room, ty_ui *ui, ty_room_link link, bool entered) {
    const ty_button_look join = {.label = "Join the room", .primary = true};
    if (ty_ui_button_as(ui, JOIN, ty_ui_next(ui, ui->row), join) || entered)
        enter(room, &link, NULL);
    if (room->client.notice.length == 0 ||
        !ty_ui_button(ui, ANOTHER, ty_ui_next(ui, ui->row), "Make a new room"))
        return;
    ty_room_set_link(room, &(ty_room_link){.server = link.server});
    ty_text_clear(&room->client.notice);
}

static void draw_form(ty_room_screen *room, ty_ui *ui) {
    ty_settings *settings = ty_app_settings(ui->app);
    bool entered = false;
    draw_notice(room, ui);
    if (!room->link_given) {
        ty_ui_next_paragraph(
            ui, TY_STYLE_BODY,
            ty_app_platform(ui->app)->in_browser
                ? "A page can only reach the server that it came from. To play on "
                  "another, open its link in the browser's address bar."
                : "A room seats people on different computers, in this program or in a "
                  "browser. Bots take the seats that are left.");
        ty_ui_next(ui, ui->cells ? 1 : 0);
        entered = ty_ui_field(ui, LINK, ty_ui_next(ui, ui->row), "Link", room->link,
                              sizeof room->link) == TY_FIELD_ENTERED;
    }
    entered |= ty_ui_field(ui, NAME, ty_ui_next(ui, ui->row), "Your name", settings->name,
                           sizeof settings->name) == TY_FIELD_ENTERED;

    ty_room_link link;
    ty_error error;
    if (!room->link[0]) {
        draw_last_room(room, ui, NULL);
        ty_ui_next_paragraph(
            ui, TY_STYLE_MUTED,
            "Type or paste a room's link, or a server's to make a room there. "
            "Whoever runs the server has the link; Rooms, in the manual, says how to run one.");
    } else if (!ty_link_parse(room->link, &link, &error)) {
        ty_ui_next_paragraph(ui, TY_STYLE_WARNING, error.message);
    } else if (link.room[0]) {
        draw_room_link(room, ui, link, entered);
    } else {
        draw_games(room, ui, &link, entered);
        draw_last_room(room, ui, &link);
    }
}

void ty_join_draw(ty_room_screen *room, ty_ui *ui) {
    ty_ui_list_begin(ui, &room->screen.list, ty_ui_page(ui, "Play together", TY_PAGE_NARROW));
    if (room->client.status == TY_CLIENT_OUTSIDE)
        draw_form(room, ui);
    else
        ty_ui_next_paragraph(ui, TY_STYLE_MUTED, "Connecting...");
    ty_ui_list_end(ui);
}
