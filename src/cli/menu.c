/* tileyard with no command: the menu, or with no screen a short match between bots. */
#include "cli/launch.h"
#include "cli/transcript.h"
#include "system/clock.h"

/* A game with two teams makes the better show. */
static const ty_game *game_to_show(void) {
    for (int i = 0; ty_game_at(i); i++)
        if (!ty_is_solo(ty_game_at(i)))
            return ty_game_at(i);
    return ty_game_at(0);
}

static bool print_how_to_go_on(const ty_game *game, ty_error *error) {
    ty_text out = {0};
    ty_text_printf(&out,
                   "\nThere is no display or terminal here, so the bots played. To go on:\n"
                   "  tileyard              in a terminal or on a desktop, opens the menu\n"
                   "  tileyard list         shows the games, their levels and their bots\n"
                   "  tileyard --help       shows every command\n"
                   "  tileyard match %s rookie random --games 10\n",
                   game->name);
    const bool ok = ty_cli_print(&out, error);
    ty_text_free(&out);
    return ok;
}

static bool show_bot_match(ty_error *error) {
    const ty_game *game = game_to_show();
    const ty_strategy *rookie = ty_strategy_find(game, "rookie", NULL);
    const ty_strategy *random = ty_strategy_at(game, 0);
    const ty_strategy *const strategies[2] = {rookie ? rookie : random, random};
    ty_level *level = ty_shipped_load(game, NULL, NULL, error);
    if (!level)
        return false;
    ty_match *match = ty_match_new(level, ty_fresh_seed());
    const bool ok = match ? ty_match_play_out(match, strategies, error) &&
                                ty_cli_print_transcript(match, true, error) &&
                                print_how_to_go_on(game, error)
                          : ty_out_of_memory(error);
    ty_match_free(match);
    ty_level_free(level);
    return ok;
}

static int run(const ty_arguments *arguments) {
    const int code = ty_cli_try_launch(arguments, &(ty_app_config){.mode = TY_START_MENU});
    if (code >= 0)
        return code;
    ty_error error = {0};
    return show_bot_match(&error) ? TY_OK : ty_cli_report(&error);
}

const ty_command ty_command_menu = {
    .name = "",
    .flags = (const ty_flag[]){{"--ui", "window|terminal|browser", "where to show the menu"}, {0}},
    .run = run,
};
