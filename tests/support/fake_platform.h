/* A platform in memory, with a clock that the test turns, for driving the app as a user would. */
#ifndef TY_SUPPORT_FAKE_PLATFORM_H
#define TY_SUPPORT_FAKE_PLATFORM_H

#include "app/app.h"
#include "support/test_server.h"

enum { TY_FAKE_FILES = 256, TY_FAKE_NAME_SIZE = 256 };

typedef struct ty_fake_file {
    char name[TY_FAKE_NAME_SIZE];
    ty_text bytes;
} ty_fake_file;

typedef struct ty_fake {
    ty_app_config config; /* change it before ty_fake_start */
    float width, height;
    bool disk_full, read_only; /* writes fail; with the second, so does setting aside */

    ty_app *app;
    const ty_scene *scene;
    double now_ms;
    ty_fake_file files[TY_FAKE_FILES];
    int file_count;
    int requests[TY_REQUEST_QUIT + 1]; /* how many of each kind there have been */
    int frames;
    bool square, fullscreen;
    char title[TY_FAKE_NAME_SIZE], clipboard[TY_FAKE_NAME_SIZE], watched[TY_FAKE_NAME_SIZE];
    int watch_id;
    int bot_id;   /* of the latest outside bot, which the test answers for; 0 once hung up */
    ty_text sent; /* the latest message to it */

    ty_test_server *server; /* set it, and connections lead there */
    ty_caller *caller;
    int connection_id;
    size_t heard; /* how much of what the caller heard has been passed on */
} ty_fake;

/* A window of this size in points, or with a width under 200 a terminal in cells. */
ty_fake *ty_fake_new(int width, int height);
void ty_fake_free(ty_fake *fake);
/* cmocka's fixtures. A WINDOW_TEST has a small window as its `fake`. */
int ty_fake_set_up(void **state);
int ty_fake_tear_down(void **state);
#define WINDOW_TEST(name) TEST_WITH(name, ty_fake *fake, ty_fake_set_up, ty_fake_tear_down)
/* Starts the app. One that is running is dropped without warning, as by kill -9. */
void ty_fake_start(ty_fake *fake);
/* Starts as `tileyard play GAME` does; with a `level`, as if it came from "file:test.level". */
void ty_fake_play(ty_fake *fake, const char *game, const char *level);

/* Each of these hands over inputs, and then runs the loop until the app wants to sleep. */
void ty_fake_input(ty_fake *fake, ty_input input);
void ty_fake_key(ty_fake *fake, int key);
/* Keys as letters, with ^ v < > for the arrows. */
void ty_fake_keys(ty_fake *fake, const char *keys);
void ty_fake_type(ty_fake *fake, const char *text);
/* Drops a file on the window. */
void ty_fake_drop(ty_fake *fake, const char *name, const char *text);
/* Clicks the widget whose label starts like this, scrolling to it first. */
void ty_fake_click(ty_fake *fake, const char *label);
void ty_fake_focus(ty_fake *fake, const char *label);
/* Presses a key, such as Tab or a gamepad's Down, until that widget has the focus. */
void ty_fake_reach(ty_fake *fake, int key, const char *label);
/* Lets time pass, waking the app only when it asked to be. */
void ty_fake_wait(ty_fake *fake, double ms);
/* Waits for a screen of this name, for at most ten minutes on the fake clock. */
void ty_fake_wait_for(ty_fake *fake, const char *screen);

/* The top screen's name, or "" once there is none. */
const char *ty_fake_screen(const ty_fake *fake);
/* The game in play, which may lie under other screens, and the step that it is at. */
const struct ty_session *ty_fake_session(const ty_fake *fake);
int ty_fake_step(const ty_fake *fake);
/* The first region whose label holds this text, or NULL. */
const ty_region *ty_fake_find(const ty_fake *fake, const char *text);
const char *ty_fake_focused(const ty_fake *fake);
/* Fails the test, listing what is there, unless some region's label holds this text. */
void ty_fake_expect(const ty_fake *fake, const char *text);

/* The first file whose name starts like this, or NULL. */
const char *ty_fake_read(const ty_fake *fake, const char *name);
/* Tells the app too, if it watches the file. */
void ty_fake_write(ty_fake *fake, const char *name, const char *text);

#endif
