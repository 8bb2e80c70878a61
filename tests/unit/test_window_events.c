/* What xdotool can't do, in a window on SDL's dummy display: gamepads, fingers and dropped files.
 */
#include <SDL.h>
#include <stdlib.h>

#include "platform/window/window.h"
#include "support/scratch_home.h"
#include "support/testing.h"
#include "system/clock.h"
#include "system/encoding.h"
#include "system/files.h"
#include "tileyard/registry.h"

enum { PATIENCE_MS = 60000, MOST_WINDOWS = 8 };

static const char CORNER[] = "game: maze\nitems: 2,1 3,1 4,1\nmap:\n"
                             "######\n#S...#\n####.#\n####.#\n####G#\n####E#\n";

/* LeakSanitizer would blame SDL's D-Bus. */
const char *__asan_default_options(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__asan_default_options(void) { return "detect_leaks=0"; } /* NOLINT */

/* SDL doesn't use a closed window's number again. */
static SDL_Window *the_window(void) {
    Uint32 id = 1;
    while (id < MOST_WINDOWS && !SDL_GetWindowFromID(id))
        id++;
    return SDL_GetWindowFromID(id);
}

static void wait_for_title(ty_window *window, const char *title) {
    const double deadline_ms = ty_now_ms() + PATIENCE_MS;
    while (!strstr(SDL_GetWindowTitle(the_window()), title)) {
        assert_true(ty_window_turn(window));
        assert_true(ty_now_ms() < deadline_ms);
    }
}

static SDL_Joystick *plug_in(ty_window *window) {
    const int device = SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(device >= 0);
    assert_true(ty_window_turn(window));
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
    assert_non_null(pad); /* the window has opened it */
    return pad;
}

static void tap(ty_window *window, SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    assert_true(ty_window_turn(window));
}

HOME_TEST(a_pad_plugged_in_during_play_wins_by_cross_and_stick) {
    const ty_app_config config = {
        .mode = TY_START_PLAY, .game = ty_find_game("maze", NULL), .text = ty_span_of(CORNER)};
    ty_ending ending = TY_ENDING_QUIT;
    ty_error error = {0};
    ty_window *window = ty_window_open(&config, true, &ending, &error);
    assert_non_null(window);
    assert_true(ty_window_turn(window));

    SDL_Joystick *pad = plug_in(window);
    for (int i = 0; i < 3; i++)
        tap(window, pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap(window, pad, SDL_CONTROLLER_BUTTON_START);
    wait_for_title(window, "Paused");

    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    assert_true(ty_window_turn(window));
    pad = plug_in(window);
    tap(window, pad, SDL_CONTROLLER_BUTTON_A);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -20000);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, 30000); /* mostly down, and held */
    wait_for_title(window, "You won");
    ty_window_close(window);
}

static void swipe(ty_window *window, float across, float down) {
    const Uint32 types[] = {SDL_FINGERDOWN, SDL_FINGERMOTION, SDL_FINGERUP};
    for (int i = 0; i < TY_COUNT(types); i++)
        SDL_PushEvent(&(SDL_Event){.tfinger = {types[i], .x = 0.4F + (i ? across : 0),
                                               .y = 0.4F + (i ? down : 0),
                                               .windowID = SDL_GetWindowID(the_window())}});
    assert_true(ty_window_turn(window));
}

HOME_TEST(a_touch_screen_wins_by_swipes) {
    const ty_app_config config = {
        .mode = TY_START_PLAY, .game = ty_find_game("maze", NULL), .text = ty_span_of(CORNER)};
    ty_ending ending = TY_ENDING_QUIT;
    ty_error error = {0};
    ty_window *window = ty_window_open(&config, true, &ending, &error);
    assert_non_null(window);
    for (int i = 0; i < 7; i++)
        swipe(window, i < 3 ? 0.2F : 0, i < 3 ? 0 : 0.2F);
    wait_for_title(window, "You won");
    ty_window_close(window);
}

HOME_TEST(a_dropped_json_document_is_imported_and_played) {
    static const char document[] =
        "{\"levels\": [{\"start\": [1, 1], \"grid\": [\"1111111\", \"1010001\", "
        "\"1010101\", \"1000101\", \"1011101\", \"10000G1\", \"1111111\"]}]}";
    assert_true(ty_file_write("theirs.json", document, strlen(document), NULL));
    ty_ending ending = TY_ENDING_QUIT;
    ty_error error = {0};
    ty_window *window = ty_window_open(&(ty_app_config){0}, true, &ending, &error);
    assert_non_null(window);
    static SDL_Event drop = {.type = SDL_DROPFILE};
    drop.drop.file = SDL_strdup("theirs.json"); /* for the window to free */
    SDL_PushEvent(&drop);
    wait_for_title(window, "Import");
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}});
    wait_for_title(window, "MacGyver");
    ty_window_close(window);
}

HOME_TEST(a_dropped_file_is_read_as_its_byte_order_mark_says) {
    ty_text bytes = {0};
    const ty_span level =
        ty_span_of("game: maze\nname: Erdő\nmap:\n#######\n#S#...#\n#.#.#.#\n#...#G#\n#######\n");
    assert_true(ty_text_recode(level, "UTF-8", "UTF-16", &bytes, NULL));
    assert_true(ty_file_write("wide.level", bytes.data, bytes.length, NULL));
    ty_text_free(&bytes);
    ty_ending ending = TY_ENDING_QUIT;
    ty_window *window = ty_window_open(&(ty_app_config){0}, true, &ending, NULL);
    assert_non_null(window);
    static SDL_Event drop = {.type = SDL_DROPFILE};
    drop.drop.file = SDL_strdup("wide.level");
    SDL_PushEvent(&drop);
    wait_for_title(window, "MacGyver");
    ty_window_close(window);
}

int main(void) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    /* Given a DISPLAY and no bus, D-Bus forks, and the child can hang in the sanitizer. */
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    return ty_run_tests(NULL, NULL);
}
