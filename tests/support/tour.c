#include "support/tour.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>

#include <cmocka.h>

#include "app/store/library.h"
#include "tileyard/registry.h"

typedef struct tour {
    ty_fake *fake;
    ty_tour_guide *visit;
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
    ty_fake_click(fake, "Replay");
    ty_fake_key(fake, TY_KEY_PAGE_DOWN);
    ty_fake_key(fake, TY_KEY_PAGE_DOWN);
    stop(walk, "viewer", "viewer");
    return_to(walk, "start menu");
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

void ty_tour(ty_fake *fake, ty_tour_guide *visit) {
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
    look_in(&walk, "Replays", "replays");
    stop(&walk, "menu", "menu");
}
