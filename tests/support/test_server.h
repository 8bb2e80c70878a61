/* A server with a pretend clock, disk and network, and callers that talk to it. */
#ifndef TY_TESTS_TEST_SERVER_H
#define TY_TESTS_TEST_SERVER_H

#include "net/rooms.h"
#include "support/testing.h"

enum { TEST_HUB_CALLERS = 256, TEST_HUB_JOURNALS = 16, TEST_HUB_KEPT = 8 };

/* Setups for ty_make_room. In the first, red1 at 0,0 and blue1 at 2,0 can both step onto 1,0, and
 * the first tick falls after a countdown of ten. */
#define TEST_LIVE_ROOM                                                                             \
    "'game':'ctf','level_text':'game: ctf\\ntick_ms: 100\\nmax_ticks: 40\\nred_spawns: 0,0\\n"     \
    "blue_spawns: 2,0\\nred_flag: 0,3\\nblue_flag: 2,3\\nmap:\\nr.b\\n...\\n...\\n...\\n'"
#define TEST_TURN_ROOM "'game':'pipes','options':{'rounds':2}"

enum { TEST_TICK_MS = 100, TEST_COUNTDOWN_MS = 1000, TEST_TICKS = 40 };

typedef struct ty_caller {
    ty_peer *peer; /* NULL once it has hung up */
    bool deaf;     /* it reads nothing */
    bool woken;
    ty_text heard; /* every message, a line each */
    char room[TY_TOKEN_SIZE], token[TY_TOKEN_SIZE];
    int id;
} ty_caller;

typedef struct ty_test_server {
    ty_rooms *rooms;
    ty_rooms_limits limits;
    double now_ms;
    ty_rng rng;
    bool disk_full;
    struct {
        char room[TY_TOKEN_SIZE];
        ty_text bytes;
    } journals[TEST_HUB_JOURNALS];
    ty_caller callers[TEST_HUB_CALLERS];
    int caller_count;
    ty_json *kept[TEST_HUB_KEPT]; /* what ty_last returned lately */
    int next_kept;
} ty_test_server;

/* cmocka's set-up and tear-down: a SERVER_TEST has a server with the usual limits as `test`. */
int ty_test_server_start(void **state);
int ty_test_server_end(void **state);
#define SERVER_TEST(name)                                                                          \
    TEST_WITH(name, ty_test_server *test, ty_test_server_start, ty_test_server_end)
/* Drops the server and every caller, as kill -9 does, and restores a new one from the journals. */
void ty_test_server_restart(ty_test_server *test);
/* A room's journal, or NULL. */
ty_text *ty_test_journal(ty_test_server *test, const char *room);
/* Lets time pass, waking the server exactly when it asks to be. */
void ty_pass(ty_test_server *test, double ms);

ty_caller *ty_call_from(ty_test_server *test, const char *address);
void ty_hang_up(ty_test_server *test, ty_caller *caller);
/* Sends a message, in which ' stands for ". Then everyone reads what they have been sent. */
void ty_say(ty_test_server *test, ty_caller *caller, const char *format, ...) TY_PRINTF(3, 4);
/* `setup` is members of the message, such as "'game':'ctf'". */
ty_caller *ty_make_room(ty_test_server *test, const char *setup);
/* Joins the room of `host` and, unless it is NULL, takes a seat. */
ty_caller *ty_join_room(ty_test_server *test, const ty_caller *host, const char *seat);
/* Calls again with a caller's token. */
ty_caller *ty_come_back(ty_test_server *test, const ty_caller *before);

int ty_count_heard(const ty_caller *caller, const char *type);
/* A value in the caller's last message of a type, by a path like "seats.red1.member"; or NULL. */
const ty_json *ty_last(ty_test_server *test, const ty_caller *caller, const char *type,
                       const char *path);
/* The same as a string, with "" for anything else, and as a number, with -1. */
const char *ty_last_text(ty_test_server *test, const ty_caller *caller, const char *type,
                         const char *path);
int ty_last_number(ty_test_server *test, const ty_caller *caller, const char *type,
                   const char *path);

#endif
