/* One game at a time, for tests of the rules. It is played by script lines and looked at through
 * its observation, as an outside program would. Every step is audited. */
#ifndef TESTS_SUPPORT_SCRIPTED_GAME_H
#define TESTS_SUPPORT_SCRIPTED_GAME_H

#include "support/testing.h"
#include "tileyard/tileyard.h"

/* A test that may start games. */
#define GAME_TEST(name) TEST_WITH(name, void *unused, NULL, end_game)

/* Starts a game on a level's text, or on a shipped level's name. `settings` are "key=value" words,
 * in which + stands for a blank. */
void start_game(const char *game, const char *text, const char *settings);
void restart_with_seed(uint64_t seed);
int end_game(void **unused);
const ty_level *game_level(void);
const ty_state *game_state(void);

/* Plays script lines, separated by \n. */
void play(const char *lines);
void play_times(int times, const char *lines);
/* The line must be refused with a message that has `reason` in it, and change nothing. */
void assert_refused(const char *line, const char *reason);

/* The JSON at a path such as "players.red1.at", with ' for ". It lasts until the next call. */
const char *seen(const char *path);
#define assert_seen(path, json) assert_string_equal(seen(path), json)
/* How many events of a kind the last step had. */
int events_of(int kind);

/* The level must be refused for that line, with a message that has `reason` in it. */
void assert_bad_level(const char *game, const char *text, const char *settings, int line,
                      const char *reason);

#endif
