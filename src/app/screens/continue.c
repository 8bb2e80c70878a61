/* The way back into a save: it is read afresh, and the user is asked before any bot of theirs runs.
 */
#include <stdio.h>

#include "app/play/saved_game.h"
#include "app/screens/screens.h"
#include "app/store/trained.h"
#include "tileyard/bot.h"
#include "tileyard/easel.h"

/* It lies unseen under its questions. */
typedef struct loader {
    ty_screen screen;
    ty_saved saved;
    ty_plan plan;
    ty_match *match;
    ty_seats unconfirmed; /* those of outside bots */
} loader;

static bool is_outside(const loader *self, const char *player) {
    const bool is_pages_own =
        ty_app_platform(self->screen.app)->in_browser && strcmp(player, TY_PAGE_BOT) == 0;
    return strcmp(player, TY_HUMAN) != 0 && !ty_strategy_find(self->plan.game, player, NULL) &&
           !is_pages_own && strcmp(player, TY_TRAINED_AGENT) != 0;
}

static void ask_about_bot(loader *self, int seat) {
    ty_text text = {0};
    ty_text_printf(&text,
                   "In this game, %s was played by the bot below. OK runs it on this computer.\n\n",
                   ty_title_of_seat(ty_match_level(self->match), seat).text);
    ty_add_as_one_line(&text, self->plan.players[seat]);
    ty_text_add(&text, "\n\nIf it has moved, say where it is now, or name a built-in bot.");
    ty_prompt_open(&self->screen, seat, "Run your bot?", ty_text_string(&text),
                   self->plan.players[seat]);
    ty_text_free(&text);
}

static void go_on(loader *self) {
    ty_app *app = self->screen.app;
    ty_error error = {0};
    ty_match *match = self->match;
    if (self->unconfirmed) {
        ask_about_bot(self, ty_first_seat(self->unconfirmed));
        return;
    }
    self->match = NULL;
    ty_screen_close(&self->screen);
    if (!ty_go(app)->to_saved_game(app, &self->plan, match, &error))
        ty_error_notice_open(app, "That game can't go on", &error);
}

static void chosen(ty_screen *screen, int asked, int button, const char *text) {
    loader *self = (loader *)screen;
    char before[TY_PLAYER_SIZE];
    if (button != 0 || !*text) {
        ty_screen_close(screen);
        return;
    }
    memcpy(before, self->plan.players[asked], sizeof before);
    /* The field holds only the start of a very long command. */
    const bool is_changed = strncmp(text, before, TY_PROMPT_SIZE - 1) != 0;
    for (int seat = 0; seat < TY_MAX_SEATS; seat++) {
        if (!ty_has_seat(self->unconfirmed, seat) || strcmp(self->plan.players[seat], before) != 0)
            continue;
        if (is_changed)
            snprintf(self->plan.players[seat], TY_PLAYER_SIZE, "%s", text);
        self->unconfirmed &= ~ty_seat_bit(seat);
    }
    go_on(self);
}

static bool load_game(loader *self, ty_span text, ty_error *error) {
    self->match = ty_saved_game_read(self->screen.app, text, &self->plan, error);
    if (!self->match)
        return false;
    self->plan.continues = self->saved.version;
    for (int seat = 0; seat < ty_match_level(self->match)->seat_count; seat++)
        if (is_outside(self, self->plan.players[seat]))
            self->unconfirmed |= ty_seat_bit(seat);
    go_on(self);
    return true;
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    loader *self = context;
    ty_app *app = self->screen.app;
    ty_error error = {0};
    self->saved.version = ty_save_version_of(self->saved.version.name, input->data);
    if (input->status == TY_ANSWER_MISSING)
        ty_fail(&error, "It has been continued, finished or deleted in another window.");
    else if (input->status == TY_ANSWER_FAILED)
        ty_fail(&error, "%.*s", TY_ANSWER_TEXT(input));
    else if (self->saved.is_draft)
        ty_go(app)->to_draft(app, &self->saved.version, input->data, &error);
    else if (load_game(self, input->data, &error))
        return;
    ty_screen_close(&self->screen);
    if (error.kind != TY_OK)
        ty_error_notice_open(app, "That can't be continued", &error);
}

static void release(ty_screen *screen) { ty_match_free(((loader *)screen)->match); }

void ty_continue_open(ty_app *app, const ty_saved *saved) {
    static const ty_screen_kind kind = {.name = "continue",
                                        .size = sizeof(loader),
                                        .overlay = true,
                                        .chosen = chosen,
                                        .release = release};
    loader *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->saved = *saved;
    ty_app_ask(app, (ty_request){TY_REQUEST_READ, .name = saved->version.name}, on_read, self, 0);
}
