/* tileyard join: plays in a room, or seats a bot there. */
#include "cli/commands/join_bot.h"
#include "cli/launch.h"

static bool check_usage(const ty_arguments *arguments, const ty_room_link *link, bool has_screen,
                        ty_error *error) {
    static const char *const for_bots[] = {"--seat", "--name", "--games"};
    for (int i = 0; has_screen && i < TY_COUNT(for_bots); i++)
        if (ty_flag_given(arguments, for_bots[i]))
            return ty_reject(error, 0,
                             "%s goes with --bot and no --ui; on a screen, you choose in the room",
                             for_bots[i]);
    return has_screen || link->room[0] ||
           ty_reject(error, 0,
                     "a bot needs the link of one room; make a room first, and copy its link");
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    enum { MOST_GAMES = 1000000 };
    ty_bot_entry entry = {.bot = ty_flag_value(arguments, "--bot"),
                          .name = ty_flag_value(arguments, "--name"),
                          .seats = ty_flag_values(arguments, "--seat")};
    const bool has_screen = !entry.bot || ty_flag_given(arguments, "--ui");
    if (!ty_link_parse(arguments->operands[0], &entry.link, error) ||
        !check_usage(arguments, &entry.link, has_screen, error) ||
        (entry.bot && !ty_join_prepare_bot(entry.bot, NULL, error)))
        return false;
    if (!has_screen)
        return ty_flag_int(arguments, "--games", 1, MOST_GAMES, &entry.games, error) &&
               ty_join_with_bot(&entry, error);
    const ty_app_config config = {
        .mode = TY_START_JOIN, .url = arguments->operands[0], .players = {entry.bot}};
    return ty_cli_launch(arguments, &config, result, error);
}

static const ty_flag flags[] = {
    TY_UI_FLAG,
    {"--bot", "BOT", "seat this bot, running here; it needs no screen, but --ui shows one"},
    {"--seat", "SEAT|TEAM", "where the bot sits (default: a free seat on the smaller team)", true},
    {"--name", "NAME", "what the room calls the bot"},
    {"--games", "N", "leave after this many games (default: stay for every rematch)"},
    {0}};

const ty_command ty_command_join = {
    .name = "join",
    .operands = "URL",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "play in a room, or seat a bot there",
    .details = "URL is a room's link, or the link that `tileyard serve` printed, to make a room. "
               "If you lose the connection or close the program, a bot covers your seat until you "
               "join again.",
    .example = "tileyard join http://192.168.1.5:8642/rooms\n"
               "tileyard join http://192.168.1.5:8642/rooms/7g2kq0d9x4mzt81cvb5n --bot mybot.py "
               "--seat red",
    .flags = flags,
    .run = run};
