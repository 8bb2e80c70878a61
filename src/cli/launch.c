#include "cli/launch.h"

#include <stdio.h>
#include <string.h>

#include "platform/native/front.h"
#include "platform/page.h"
#include "system/clock.h"
#include "system/desktop.h"
#include "system/files.h"

#ifdef TY_HAVE_BROWSER
#include "platform/browser/browser.h"
#endif
#ifdef TY_HAVE_RUNNER
#include "runner/bot_process.h"
#endif
#ifdef TY_HAVE_TERMINAL
#include "platform/terminal/terminal.h"
#endif
#ifdef TY_HAVE_WINDOW
#include "platform/window/window.h"
#endif

typedef ty_ending front_end_runner(const ty_app_config *config, bool insists, ty_error *error);

static front_end_runner *const runners[TY_FRONT_ENDS + 1] = {
#ifdef TY_HAVE_WINDOW
    [TY_IN_WINDOW] = ty_window_run,
#endif
#ifdef TY_HAVE_TERMINAL
    [TY_IN_TERMINAL] = ty_terminal_run,
#endif
#ifdef TY_HAVE_BROWSER
    [TY_IN_BROWSER] = ty_browser_run,
#endif
    [TY_FRONT_ENDS] = NULL};

bool ty_build_has(ty_front_end front_end) {
    return runners[front_end] && (front_end != TY_IN_BROWSER || ty_web_page().length > 0);
}

static ty_ending run_in(ty_front_end front_end, const ty_app_config *config, bool insists,
                        ty_error *error) {
    static const char *const lacks[] = {
        [TY_IN_WINDOW] = "has no window: it needs SDL2, SDL2_image, SDL2_ttf and a font",
        [TY_IN_TERMINAL] = "can't play in a terminal: it needs ncursesw",
        [TY_IN_BROWSER] = "can't open a browser: it needs libwebsockets and libuv"};
    if (runners[front_end])
        return runners[front_end](config, insists, error);
    ty_fail(error, "this build %s", lacks[front_end]);
    return TY_ENDING_UNAVAILABLE;
}

/* The browser stands in for a window that the build lacks. Without a desktop a terminal is better.
 */
static ty_ending run_anywhere(const ty_app_config *config, ty_error *error) {
    const bool wants_browser = !ty_build_has(TY_IN_WINDOW) && ty_build_has(TY_IN_BROWSER) &&
                               (ty_has_desktop() || !ty_build_has(TY_IN_TERMINAL));
    ty_error no_picture = {0}, no_terminal = {0};
    ty_ending ending =
        run_in(wants_browser ? TY_IN_BROWSER : TY_IN_WINDOW, config, false, &no_picture);
    *error = no_picture;
    if (ending == TY_ENDING_UNAVAILABLE) {
        ending = run_in(TY_IN_TERMINAL, config, false, &no_terminal);
        *error = no_terminal;
    }
    if (ending == TY_ENDING_UNAVAILABLE)
        ty_fail(error, "%s, and %s; `tileyard run` and `tileyard match` need neither",
                no_picture.message,
                wants_browser ? "no terminal to show its link in" : no_terminal.message);
    return ending;
}

/* A bot that is missing or doesn't build is reported here, before the screen is taken over. */
static bool prepare_player(const ty_game *game, const char *player, ty_error *error) {
    if (!game || !player || strcmp(player, "human") == 0 || ty_strategy_find(game, player, error))
        return true;
#ifdef TY_HAVE_RUNNER
    const ty_error not_built_in = *error;
    *error = (ty_error){0};
    if (ty_bot_process_prepare(player, game->name, error))
        return true;
    if (!strpbrk(player, "./ ") && !ty_path_exists(player)) /* a plain word was likely misspelt */
        *error = not_built_in;
#endif
    return false;
}

static ty_ending launch(const ty_arguments *arguments, ty_app_config config, ty_error *error) {
    static const char *const names[] = {[TY_IN_WINDOW] = "window",
                                        [TY_IN_TERMINAL] = "terminal",
                                        [TY_IN_BROWSER] = "browser",
                                        NULL};
    const char *given = ty_flag_value(arguments, "--ui");
    const int ui = given ? ty_span_find(ty_span_of(given), names) : -1;
    if (given && ui < 0) {
        ty_reject(error, 0, "--ui takes browser, window or terminal, not \"%s\"", given);
        return TY_ENDING_ERROR;
    }
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (!prepare_player(config.game, config.players[seat], error))
            return TY_ENDING_ERROR;
    config.encoding = ty_flag_value(arguments, "--encoding");
    config.entropy = ty_fresh_seed();
    ty_catch_interrupts();
    if (!given)
        return run_anywhere(&config, error);
    if (!ty_build_has((ty_front_end)ui) && ty_build_has(TY_IN_BROWSER) &&
        !ty_build_has(TY_IN_WINDOW)) {
        fprintf(stderr, "This Tileyard has no %s screen, so it uses your browser.\n", names[ui]);
        return run_in(TY_IN_BROWSER, &config, true, error);
    }
    const ty_ending ending = run_in((ty_front_end)ui, &config, true, error);
    return ending == TY_ENDING_UNAVAILABLE ? TY_ENDING_ERROR : ending;
}

bool ty_cli_launch(const ty_arguments *arguments, const ty_app_config *config,
                   ty_cli_result *result, ty_error *error) {
    const ty_ending ending = launch(arguments, *config, error);
    result->lacks_screen = ending == TY_ENDING_UNAVAILABLE;
    result->code = ending == TY_ENDING_INTERRUPTED ? TY_EXIT_INTERRUPTED : TY_OK;
    return ending == TY_ENDING_QUIT || ending == TY_ENDING_INTERRUPTED;
}
