/* What the room's screens share. The first of them owns the client, and shows the join screen until
 * you are inside and the lobby from then on. The game and the setup are pushed on top of it. */
#ifndef TY_APP_SCREENS_ROOM_ROOM_H
#define TY_APP_SCREENS_ROOM_ROOM_H

#include "app/navigation/navigation.h"
#include "app/room/bot.h"
#include "app/ui/display.h"

typedef struct ty_room_screen {
    ty_screen screen;
    ty_room_client client;
    ty_room_bot bot;
    char link[TY_PROMPT_SIZE]; /* as given or typed */
    bool link_given;
    bool wants_a_seat; /* take the fairest free one on entering */
    enum {
        TY_REPLAY_TO_KEEP,
        TY_REPLAY_TO_VIEW,
        TY_REPLAY_TO_DOWNLOAD
    } replay_use;   /* of the next */
    int kept_match; /* the last one whose replay was fetched to be kept */
    bool was_inside;
    int shown_match; /* the last one whose screen opened by itself */
    ty_screen *game; /* NULL unless it is open */
} ty_room_screen;

/* The tags of its dialogs. */
enum { TY_ASKED_TO_LEAVE = 1, TY_ASKED_TO_STOP, TY_ASKED_FOR_BOT, TY_ASKED_FOR_NAME };

/* actions.c */
bool ty_room_is_host(const ty_room_screen *room);
/* Enters the room that `link` names, or with a game, makes one on that server. */
void ty_room_enter(ty_room_screen *room, const ty_room_link *link, const ty_game *game);
void ty_room_seat_bot(ty_room_screen *room, const char *bot);
void ty_room_fetch_replay(ty_room_screen *room, bool to_view);
/* Puts a link in the join screen's field. */
void ty_room_set_link(ty_room_screen *room, const ty_room_link *link);
/* Who plays a seat, in a few words. */
void ty_room_describe_seat(const ty_room_screen *room, int seat, char *out, size_t size);
/* Cuts a box for the level's picture off a wide page; on a slim one the box is empty. */
ty_box ty_room_take_side(ty_ui *ui, ty_box *rest);
/* What the button that starts a game says. */
const char *ty_room_start_label(const ty_room_screen *room);
/* Copies the user's name and assistance from the settings to the client. */
void ty_room_take_profile(ty_room_screen *room);
void ty_room_sit_if_wanted(ty_room_screen *room);

/* join.c, lobby.c */
void ty_join_draw(ty_room_screen *room, ty_ui *ui);
void ty_lobby_draw(ty_room_screen *room, ty_ui *ui);

/* game.c. The screen must be closed before the state's level goes. */
void ty_room_game_open(ty_room_screen *room);
void ty_room_game_update(ty_room_screen *room, unsigned news);

/* setup.c. `file` is a level to start from, or NULL for the room's own. */
void ty_room_setup_open(ty_room_screen *room, const ty_input *file);

#endif
