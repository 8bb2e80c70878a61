#include "cli/launch.h"

#include <string.h>

#include "platform/native/front.h"
#include "system/clock.h"
#include "system/files.h"

#ifdef TY_HAVE_RUNNER
#include "runner/bot_process.h"
#endif
#ifdef TY_HAVE_TERMINAL
#include "platform/terminal/terminal.h"
#endif
#ifdef TY_HAVE_WINDOW
#include "platform/window/window.h"
#endif

static ty_ending run_in_window(const ty_app_config *config, bool insists, ty_error *error) {
#ifdef TY_HAVE_WINDOW
    return ty_window_run(config, insists, error);
#else
    (void)config;
    (void)insists;
    ty_fail(error, "this build has no window: it needs SDL2, SDL2_image, SDL2_ttf and a font");
    return TY_ENDING_UNAVAILABLE;
#endif
}

static ty_ending run_in_terminal(const ty_app_config *config, ty_error *error) {
#ifdef TY_HAVE_TERMINAL
    return ty_terminal_run(config, error);
#else
    (void)config;
    ty_fail(error, "this build can't play in a terminal: it needs ncursesw");
    return TY_ENDING_UNAVAILABLE;
#endif
}

/* A bot that is missing or doesn't build is reported here, before the screen is taken over. */
static bool prepare_player(const ty_game *game, const char *player, ty_error *error) {
    if (!game || !player || strcmp(player, "human") == 0 || ty_strategy_find(game, player, error))
        return true;
#ifdef TY_HAVE_RUNNER
    const ty_error not_built_in = *error;
    *error = (ty_error){0};
    if (ty_bot_process_prepare(player, error))
        return true;
    if (!strpbrk(player, "./ ") && !ty_path_exists(player)) /* a plain word was likely misspelt */
        *error = not_built_in;
#endif
    return false;
}

static ty_ending launch(const ty_arguments *arguments, ty_app_config config, ty_error *error) {
    enum { ANY = -1, WINDOW, TERMINAL };
    static const char *const names[] = {[WINDOW] = "window", [TERMINAL] = "terminal", NULL};
    const char *given = ty_flag_value(arguments, "--ui");
    const int ui = given ? ty_span_find(ty_span_of(given), names) : ANY;
    if (given && ui == ANY) {
        ty_reject(error, 0, "--ui takes window or terminal, not \"%s\"", given);
        return TY_ENDING_ERROR;
    }
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        if (!prepare_player(config.game, config.players[seat], error))
            return TY_ENDING_ERROR;
    config.encoding = ty_flag_value(arguments, "--encoding");
    config.entropy = ty_fresh_seed();
    ty_catch_interrupts();
    if (ui != ANY) {
        const ty_ending ending =
            ui == WINDOW ? run_in_window(&config, true, error) : run_in_terminal(&config, error);
        return ending == TY_ENDING_UNAVAILABLE ? TY_ENDING_ERROR : ending;
    }
    ty_error no_window = {0}, no_terminal = {0};
    ty_ending ending = run_in_window(&config, false, &no_window);
    *error = no_window;
    if (ending == TY_ENDING_UNAVAILABLE) {
        ending = run_in_terminal(&config, &no_terminal);
        *error = no_terminal;
    }
    if (ending == TY_ENDING_UNAVAILABLE)
        ty_fail(error, "%s, and %s; `tileyard run` and `tileyard match` need neither",
                no_window.message, no_terminal.message);
    return ending;
}

static int exit_code(ty_ending ending, const ty_error *error) {
    if (ending == TY_ENDING_QUIT)
        return TY_OK;
    return ending == TY_ENDING_INTERRUPTED ? TY_EXIT_INTERRUPTED : ty_cli_report(error);
}

int ty_cli_launch(const ty_arguments *arguments, const ty_app_config *config) {
    ty_error error = {0};
    return exit_code(launch(arguments, *config, &error), &error);
}

int ty_cli_try_launch(const ty_arguments *arguments, const ty_app_config *config) {
    ty_error error = {0};
    const ty_ending ending = launch(arguments, *config, &error);
    return ending == TY_ENDING_UNAVAILABLE ? -1 : exit_code(ending, &error);
}
