/* The room server's message handler, and a client that hears all that the server says.
 *
 * The input is lines. A line's first byte picks one of a few callers, and its second says what
 * happens: `-` hangs up, `+` lets time pass, `!` crashes and restores the server, `<` shows the
 * rest of the line to that caller as if the server had said it, and anything else sends the rest.
 */
#include "app/room/client.h"
#include "fuzz/common.h"
#include "net/rooms.h"

enum { CALLERS = 4, MOST_LINES = 48, PASSING_MS = 700, SLICES = 6 };

typedef struct caller {
    ty_peer *peer;
    ty_room_client client;
} caller;

typedef struct world {
    ty_rooms *rooms;
    double now_ms;
    uint64_t draws;
    char room[TY_TOKEN_SIZE]; /* the one whose journal is kept */
    ty_text journal, message;
    caller callers[CALLERS];
} world;

/* The first room's token is all 0s and its maker's all 1s, so that an input can know them. */
static uint64_t draw(void *context) { return ((world *)context)->draws++ / TY_TOKEN_LENGTH; }

static bool store(void *context, const char *room, ty_journal_edit edit, ty_span bytes) {
    world *self = context;
    if (!self->room[0])
        memcpy(self->room, room, TY_TOKEN_SIZE);
    if (strcmp(self->room, room) != 0)
        return true;
    if (edit != TY_JOURNAL_APPEND)
        ty_text_clear(&self->journal);
    ty_text_add_bytes(&self->journal, bytes.data, bytes.length);
    return true;
}

static void wake(void *context, void *socket) { (void)context, (void)socket; }
static void tell(void *context, ty_request request) { (void)context, (void)request; }

static int ask(void *context, ty_request request) {
    (void)context;
    return request.kind == TY_REQUEST_CONNECT;
}

static void restart(world *self) {
    const ty_rooms_limits limits = {.rooms = 2,
                                    .rooms_per_address = 2,
                                    .connections = CALLERS,
                                    .connections_per_address = CALLERS,
                                    .idle_seconds = 10};
    ty_rooms_free(self->rooms);
    for (int i = 0; i < CALLERS; i++)
        self->callers[i].peer = NULL;
    self->rooms =
        ty_rooms_new(&(ty_rooms_platform){self, draw, store, wake}, &limits, self->now_ms);
    ty_text journal = self->journal;
    self->journal = (ty_text){0};
    ty_error error = {0};
    if (journal.length > 0)
        fuzz_require(ty_rooms_restore(self->rooms, self->room,
                                      (ty_span){journal.data, journal.length}, &error),
                     error.message);
    ty_text_free(&journal);
}

static void hear(world *self, caller *who, ty_span message) {
    ty_room_client_input(&who->client, &(ty_input){TY_INPUT_MESSAGE, .id = 1, .data = message},
                         self->now_ms);
}

static void deliver(world *self) {
    for (caller *who = self->callers; who < self->callers + CALLERS; who++) {
        while (who->peer && ty_peer_output(who->peer, &self->message, self->now_ms)) {
            ty_json *parsed = ty_json_parse(self->message.data, self->message.length, NULL);
            fuzz_require(ty_json_get_string(parsed, "type") != NULL,
                         "the server sends only JSON with a type");
            ty_json_free(parsed);
            hear(self, who, (ty_span){self->message.data, self->message.length});
        }
    }
}

static void pass_time(world *self) {
    self->now_ms += PASSING_MS;
    for (int i = 0; i < SLICES && ty_rooms_wake_time(self->rooms) <= self->now_ms; i++)
        ty_rooms_advance(self->rooms, self->now_ms);
}

static void act(world *self, caller *who, char deed, ty_span rest) {
    if (!who->peer) {
        who->peer = ty_rooms_connect(self->rooms, who, "home", self->now_ms);
        ty_room_client_join(&who->client, &(ty_room_link){0});
    }
    if (deed == '-') {
        ty_rooms_disconnect(self->rooms, who->peer, self->now_ms);
        who->peer = NULL;
    } else if (deed == '+') {
        pass_time(self);
    } else if (deed == '!') {
        restart(self);
    } else if (deed == '<') {
        hear(self, who, rest);
    } else {
        ty_rooms_receive(self->rooms, who->peer, rest, self->now_ms);
    }
    deliver(self);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    world *self = calloc(1, sizeof *self);
    if (!self)
        return 0;
    restart(self);
    for (int i = 0; i < CALLERS; i++)
        ty_room_client_init(&self->callers[i].client, (ty_requester){self, ask, tell}, "");
    ty_span rest = {(const char *)data, size}, line;
    for (int i = 0; i < MOST_LINES && rest.length > 0 && ty_span_split(&rest, '\n', &line); i++)
        if (line.length >= 2)
            act(self, &self->callers[(unsigned char)line.data[0] % CALLERS], line.data[1],
                (ty_span){line.data + 2, line.length - 2});
    restart(self);

    for (int i = 0; i < CALLERS; i++)
        ty_room_client_free(&self->callers[i].client);
    ty_rooms_free(self->rooms);
    ty_text_free(&self->journal);
    ty_text_free(&self->message);
    free(self);
    return 0;
}
