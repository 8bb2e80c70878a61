#include "support/tour.h"

#include <stdio.h>

#include "app/store/library.h"
#include "support/testing.h"
#include "tileyard/registry.h"

typedef struct tour {
    ty_fake *fake;
    ty_screen_visitor *visit;
    const char *prefix;
} tour;

static void stop(const tour *walk, const char *screen, const char *name) {
    char full[TY_NAME_SIZE];
    assert_string_equal(ty_fake_screen(walk->fake), screen);
    snprintf(full, sizeof full, "%s-%s", walk->prefix, name);
    walk->visit(walk->fake, full);
}

static void look_in(const tour *walk, const char *button, const char *screen) {
    ty_fake_click(walk->fake, button);
    stop(walk, screen, screen);
    ty_fake_key(walk->fake, TY_KEY_ESCAPE);
}

static void return_to(const tour *walk, const char *screen) {
    enum { DEEPEST = 4 };
    for (int i = 0; i < DEEPEST && strcmp(ty_fake_screen(walk->fake), screen) != 0; i++) {
        if (strcmp(ty_fake_screen(walk->fake), "pause") == 0)
            ty_fake_click(walk->fake,
                          ty_fake_find(walk->fake, "Start menu") ? "Start menu" : "Menu");
        else
            ty_fake_key(walk->fake, TY_KEY_ESCAPE);
    }
    assert_string_equal(ty_fake_screen(walk->fake), screen);
}

static void play_to_the_end(const tour *walk, const ty_game *game) {
    ty_fake *fake = walk->fake;
    ty_fake_click(fake, "Play");
    stop(walk, "play", "start");
    ty_fake_wait(fake, 3000);
    ty_fake_keys(fake, "g");
    ty_fake_wait(fake, 2500);
    ty_fake_keys(fake, "gh");
    ty_fake_wait(fake, 200);
    stop(walk, "play", "hint");
    ty_fake_key(fake, TY_KEY_ESCAPE);
    stop(walk, "pause", "pause");
    look_in(walk, "Challenge", "dialog");
    if (ty_is_solo(game)) {
        ty_fake_click(fake, "Show me");
    } else {
        /* A whole game of the strongest bot would only make the walk slow. */
        return_to(walk, "start menu");
        ty_fake_click(fake, "Set up");
        ty_fake_focus(fake, ty_scene_string(fake->scene, ty_fake_find(fake, ": Person")->label));
        ty_fake_keys(fake, ">>");
        ty_fake_click(fake, "Start");
        ty_fake_wait(fake, 1000);
        stop(walk, "play", "watching");
        ty_fake_keys(fake, "+++++");
    }
    ty_fake_wait_for(fake, "result");
    stop(walk, "result", "result");
    ty_fake_click(fake, "Watch replay");
    ty_fake_key(fake, TY_KEY_PAGE_DOWN);
    ty_fake_key(fake, TY_KEY_PAGE_DOWN);
    stop(walk, "viewer", "viewer");
    return_to(walk, "start menu");
}

static void press_for_panel(const tour *walk, const char *key, const char *name) {
    ty_fake_keys(walk->fake, key);
    stop(walk, "editor panel", name);
    ty_fake_key(walk->fake, TY_KEY_ESCAPE);
}

static void tour_editor(const tour *walk, const ty_game *game) {
    ty_fake *fake = walk->fake;
    ty_fake_click(fake, "Level editor");
    stop(walk, "levels", "levels-to-edit");
    ty_fake_click(fake, "1. ");
    stop(walk, "editor", "editor");
    press_for_panel(walk, "o", "editor-options");
    if (game == ty_game_at(0)) {
        press_for_panel(walk, "\x1b", "editor-menu");
        press_for_panel(walk, "r", "editor-resize");
        press_for_panel(walk, "m", "editor-mirror");
        press_for_panel(walk, "g", "editor-generate");
        press_for_panel(walk, "?", "editor-keys");
        ty_fake_keys(fake, "vv> > ^ ");
        stop(walk, "editor", "editor-fault");
        ty_fake_keys(fake, "q");
        stop(walk, "dialog", "editor-unsaved");
        ty_fake_click(fake, "Discard");
    } else {
        ty_fake_keys(fake, "q");
    }
    return_to(walk, "start menu");
}

static void tour_import(const tour *walk) {
    ty_fake_drop(walk->fake, "file:theirs.txt",
                 "mmmmmmm\nm0m000m\nm0m0m0m\nm000m0m\nm0mmm0m\nm0000am\nmmmmmmm\n");
    stop(walk, "import", "import-in-doubt");
    ty_fake_click(walk->fake, "Try the guess");
    stop(walk, "import", "import");
    return_to(walk, "menu");
}

/* Lets time pass at the server, and the app hear of it. */
static void pass_at_server(ty_fake *fake, double ms) {
    ty_pass(fake->server, ms);
    ty_fake_input(fake, (ty_input){TY_INPUT_REDRAW});
}

static void tour_room(tour walk, const ty_game *game) {
    enum { MOMENT_MS = 5000, MOST_MOMENTS = 200 };
    ty_fake *fake = walk.fake;
    walk.prefix = game->name;
    ty_fake_click(fake, game->title);
    ty_join_room(fake->server, fake->caller, NULL);
    pass_at_server(fake, 0);
    stop(&walk, "room", "room-lobby");
    look_in(&walk, "Game and level", "room setup");
    ty_fake_click(fake, "Start");
    pass_at_server(fake, MOMENT_MS);
    stop(&walk, "room game", "room-game");
    ty_say(fake->server, fake->caller, "{'type':'sit','seats':[]}");
    for (int i = 0; i < MOST_MOMENTS && !ty_fake_find(fake, "Game over"); i++)
        pass_at_server(fake, MOMENT_MS);
    ty_fake_expect(fake, ty_view_of(game)->tick_option ? "Next game" : "Rematch");
    stop(&walk, "room game", "room-result");
    ty_fake_key(fake, TY_KEY_ESCAPE);
    stop(&walk, "room", "room-after");
    ty_fake_key(fake, TY_KEY_ESCAPE);
    ty_fake_click(fake, "Leave");
}

static void tour_rooms(const tour *walk) {
    ty_fake *fake = walk->fake;
    void *server = NULL;
    assert_int_equal(ty_test_server_start(&server), 0);
    fake->server = server;
    ty_fake_click(fake, "Online");
    stop(walk, "room", "room-join");
    ty_fake_type(fake, "http://127.0.0.1:8642");
    ty_fake_focus(fake, "Your name");
    ty_fake_type(fake, "Ann");
    stop(walk, "room", "room-games");
    for (int i = 0; ty_game_at(i); i++)
        if (ty_rooms_can_host(ty_game_at(i)))
            tour_room(*walk, ty_game_at(i));
    return_to(walk, "menu");
    fake->server = NULL;
    ty_test_server_end(&server);
}

static void tour_game(tour walk, const ty_game *game) {
    ty_fake *fake = walk.fake;
    const ty_view *view = ty_view_of(game);
    walk.prefix = game->name;
    ty_fake_click(fake, game->title);
    stop(&walk, "start menu", "menu");
    if (view->workshop)
        look_in(&walk, view->workshop->label, "workshop");
    look_in(&walk, "How to play", "help");
    look_in(&walk, "Set up", "set-up");
    if (view->tutorial) {
        ty_fake_click(fake, "Tutorial");
        stop(&walk, "play", "tutorial");
        return_to(&walk, "start menu");
    }
    play_to_the_end(&walk, game);
    look_in(&walk, "Levels", "levels");
    if (view->editing)
        tour_editor(&walk, game);
    if (game->generator) {
        ty_fake_click(fake, "Endless");
        stop(&walk, view->workshop ? "start menu" : "play", "endless");
        ty_fake_key(fake, TY_KEY_ESCAPE);
    }
    return_to(&walk, "menu");
}

/* Wins the first game's last level, to see the summary. */
static void finish_a_campaign(const tour *walk) {
    ty_fake *fake = walk->fake;
    char last[TY_NAME_SIZE];
    snprintf(last, sizeof last, "%d. ", ty_campaign_length(ty_game_at(0)));
    ty_fake_click(fake, ty_game_at(0)->title);
    ty_fake_click(fake, "Levels");
    ty_fake_click(fake, last);
    ty_fake_keys(fake, "g+++++");
    ty_fake_wait_for(fake, "result");
    look_in(walk, "Finish the campaign", "summary");
    return_to(walk, "menu");
}

void ty_tour(ty_fake *fake, ty_screen_visitor *visit) {
    const tour walk = {fake, visit, "app"};
    ty_fake_start(fake);
    ty_fake_wait(fake, 1000);
    stop(&walk, "menu", "first");
    ty_fake_click(fake, "Settings");
    stop(&walk, "settings", "settings");
    look_in(&walk, "Keys", "keys");
    return_to(&walk, "menu");
    ty_fake_click(fake, "Challenge");
    ty_fake_type(fake, "ABCDE-12345");
    stop(&walk, "dialog", "prompt");
    ty_fake_key(fake, TY_KEY_PAD_A);
    stop(&walk, "keyboard", "keyboard");
    return_to(&walk, "menu");
    for (int i = 0; ty_game_at(i); i++)
        tour_game(walk, ty_game_at(i));
    finish_a_campaign(&walk);
    tour_import(&walk);
    tour_rooms(&walk);
    look_in(&walk, "Replays", "replays");
    look_in(&walk, "Saves", "saves");
    stop(&walk, "menu", "menu");
}
