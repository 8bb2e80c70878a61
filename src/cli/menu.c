/* tileyard with no command: the menu, or with no screen a short match between bots. */
#include "cli/cli.h"
#include "cli/launch.h"
#include "system/clock.h"

/* A game with two teams makes the better show. */
static const ty_game *game_to_show(void) {
    for (int i = 0; ty_game_at(i); i++)
        if (!ty_is_solo(ty_game_at(i)))
            return ty_game_at(i);
    return ty_game_at(0);
}

static void write_how_to_go_on(const ty_game *game, ty_text *out) {
    ty_text_printf(out,
                   "\nThere is no display or terminal here, so the bots played. To go on:\n"
                   "  tileyard              in a terminal or on a desktop, opens the menu\n"
                   "  tileyard list         shows the games, their levels and their bots\n"
                   "  tileyard --help       shows every command\n"
                   "  tileyard match %s rookie random --games 10\n",
                   game->name);
}

static bool show_bot_match(ty_text *out, ty_error *error) {
    const ty_game *game = game_to_show();
    const ty_strategy *rookie = ty_strategy_find(game, "rookie", NULL);
    const ty_strategy *random = ty_strategy_at(game, 0);
    const ty_strategy *const strategies[2] = {rookie ? rookie : random, random};
    ty_level *level = ty_shipped_load(game, NULL, NULL, error);
    if (!level)
        return false;
    ty_match *match = ty_match_new(level, ty_fresh_seed());
    const bool ok = match ? ty_match_play_out(match, strategies, error) &&
                                ty_cli_print_transcript(match, true, error)
                          : ty_out_of_memory(error);
    write_how_to_go_on(game, out);
    ty_match_free(match);
    ty_level_free(level);
    return ok;
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    return ty_cli_launch(arguments, &(ty_app_config){.mode = TY_START_MENU}, result, error) ||
           (result->lacks_screen && show_bot_match(&result->out, error));
}

const ty_command ty_command_menu = {
    .name = "",
    .flags = (const ty_flag[]){{"--ui", "window|terminal|browser", "where to show the menu"}, {0}},
    .run = run,
};
