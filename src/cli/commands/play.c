/* tileyard play: straight into a game. */
#include <stdlib.h>

#include "cli/launch.h"
#include "platform/seating.h"

static bool play_level(const ty_arguments *arguments, const ty_level *level, const char *path,
                       ty_cli_result *result, ty_error *error) {
    ty_text text = {0}, file = {0};
    ty_level_write(level, false, &text);
    ty_text_printf(&file, "file:%s", path);

    ty_app_config config = {.mode = TY_START_PLAY,
                            .game = level->game,
                            .text = {text.data, text.length},
                            .path = *path ? file.data : NULL,
                            .default_level = !ty_flag_given(arguments, "--level"),
                            .legend = ty_flag_value(arguments, "--legend"),
                            .overrides = ty_flag_values(arguments, "--set")};
    const char *chosen = ty_flag_value(arguments, "--level");
    ty_shipped_level usual;
    if (!chosen && ty_shipped_at(level->game, 0, &usual))
        config.level_name = usual.name;
    else if (chosen && strcmp(chosen, path) != 0)
        config.level_name = chosen;

    const bool ok =
        (!(text.failed || file.failed) || ty_out_of_memory(error)) &&
        ty_seat_players(level, ty_flag_values(arguments, "--seat"), config.players, error) &&
        ty_cli_seed(arguments, &config.seed, error) &&
        ty_cli_launch(arguments, &config, result, error);
    ty_text_free(&file);
    ty_text_free(&text);
    return ok;
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    ty_text path = {0};
    const ty_game *game = ty_find_game(arguments->operands[0], error);
    ty_level *level = game ? ty_cli_level(arguments, game, &path, error) : NULL;
    const bool ok = level && play_level(arguments, level, ty_text_string(&path), result, error);
    ty_level_free(level);
    ty_text_free(&path);
    return ok;
}

static const ty_flag flags[] = {
    TY_UI_FLAG,
    {"--seat", "SEAT=human|BOT", "who plays a seat, a whole team, or `all`", true},
    {0}};

const ty_command ty_command_play = {
    .name = "play",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "go straight into a game",
    .details = "Bots take the seats that --seat doesn't name; if it names no human, you take the "
               "first of those. A BOT is a built-in one, a source file, a folder, a weights file "
               "or a command "
               "line. A level from a file reloads whenever the file changes.",
    .example = "tileyard play maze\n"
               "tileyard play ctf --seat red1=human --seat red2=human --seat blue=veteran",
    .starts_game = true,
    .flags = flags,
    .run = run};
