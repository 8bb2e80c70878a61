/* Loads a room server on loopback, and measures how late its ticks are and how much memory it
 * takes.
 *
 *     bench_rooms [SECONDS [ROOMS]]
 *
 * Every room plays Capture the Flag with six clients, each of which orders a legal move every
 * tick, and has a rematch whenever a game ends. All rooms start at once, which is the worst
 * case. A tick's lateness is from the time that the server promised
 * for it to the kernel's time stamp on its arrival at a client. The baseline is a bare timer in
 * this program, which shows how late the machine alone makes things. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "app/room/protocol.h"
#include "system/files.h"
#include "system/trees.h"

enum { SEATS = 6, TICK_MS = 300, INBOX_SIZE = 16 << 10, MESSAGE_SIZE = 125, PATH_SIZE = 1024 };
enum { BINS_A_MS = 10, BINS = 2000 * BINS_A_MS, REPORTS = 10, TIMER_MS = 50, WALK_SLOT = 2 };
enum { TEXT_FRAME = 1, PING_FRAME = 9, PONG_FRAME = 10, FINAL = 0x80, MASKED = 0x80, LONG = 126 };

typedef struct histogram {
    long bins[BINS], count;
} histogram;

typedef struct client {
    int socket, seat, step;
    double due_ms, stepped_ms;
    size_t length;
    char inbox[INBOX_SIZE];
} client;

typedef struct load {
    pid_t server;
    int port, poller;
    char room[TY_TOKEN_SIZE]; /* the last one entered */
    ty_rng rng;
    histogram ticks, timer;
    double tick_total_ms;
    long skipped, acks, errors, games;
} load;

static const char *const seat_names[SEATS] = {"red1", "red2", "red3", "blue1", "blue2", "blue3"};

static void require(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "bench_rooms: can't %s\n", what);
    exit(1);
}

static double to_ms(struct timespec time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return to_ms(time);
}

static void record(histogram *into, double ms) {
    into->bins[ty_clamp((int)(ms * BINS_A_MS), 0, BINS - 1)]++;
    into->count++;
}

static double percentile(const histogram *of, double share) {
    long below = 0;
    int bin = 0;
    while (bin < BINS - 1 && (double)(below += of->bins[bin]) < share * (double)of->count)
        bin++;
    return (bin + 1.0) / BINS_A_MS;
}

/* A mask of zeros leaves the payload as it is. */
static void send_frame(const client *self, int kind, const char *payload, size_t length) {
    unsigned char frame[6 + MESSAGE_SIZE] = {(unsigned char)(FINAL | kind),
                                             (unsigned char)(MASKED | length)};
    require(length <= MESSAGE_SIZE, "fit a message into a short frame");
    memcpy(frame + 6, payload, length);
    require(write(self->socket, frame, 6 + length) == (ssize_t)(6 + length), "send a message");
}

static void say(const client *self, const char *format, ...) TY_PRINTF(2, 3);
static void say(const client *self, const char *format, ...) {
    static ty_text message;
    va_list arguments;
    ty_text_clear(&message);
    va_start(arguments, format);
    ty_text_vprintf(&message, format, arguments);
    va_end(arguments);
    send_frame(self, TEXT_FRAME, ty_text_string(&message), message.length);
}

static int number_after(const char *message, const char *key) {
    const char *found = strstr(message, key);
    return found ? (int)strtol(found + strlen(key), NULL, 10) : -1;
}

/* Picks from the seat's legal walks without parsing the rest, to leave the processor alone. */
static void give_order(load *run, const client *self, const char *message) {
    char key[TY_NAME_SIZE];
    snprintf(key, sizeof key, "\"%s\":[[", seat_names[self->seat]);
    const char *list = strstr(message, key);
    for (int slot = 0; list && slot < WALK_SLOT; slot++)
        list = strstr(list + 1, "],[");
    if (!list)
        return;
    ty_span rest = {list + 3, strcspn(list + 3, "]")}, walk, chosen = {0};
    for (int seen = 1; ty_span_split(&rest, ',', &walk); seen++)
        if (ty_rng_below(&run->rng, seen) == 0)
            chosen = walk;
    say(self, "{\"type\":\"order\",\"step\":%d,\"actions\":{\"%s\":%.*s}}", self->step,
        seat_names[self->seat], TY_SPAN(chosen));
}

static void take_step(load *run, client *self, const char *message, double arrived_ms) {
    const int step = number_after(message, "\"step\":");
    if (step > 0)
        record(&run->ticks, arrived_ms - self->due_ms);
    if (step > 0)
        run->tick_total_ms += step > 1 ? arrived_ms - self->stepped_ms : TICK_MS;
    run->skipped += ty_max(0, step - self->step - 1);
    self->step = step;
    self->stepped_ms = arrived_ms;
    self->due_ms = arrived_ms + number_after(message, "\"clock_ms\":");
    give_order(run, self, message);
}

static bool is_of_type(const char *message, const char *type) {
    return strncmp(message + strlen("{\"type\":\""), type, strlen(type)) == 0;
}

static void take_message(load *run, client *self, const char *message, double arrived_ms) {
    if (is_of_type(message, "step")) {
        take_step(run, self, message, arrived_ms);
    } else if (is_of_type(message, "welcome")) {
        memcpy(run->room, strstr(message, "\"room\":\"") + strlen("\"room\":\""), TY_TOKEN_LENGTH);
    } else if (is_of_type(message, "room") && self->seat == 0 && strstr(message, "\"over\"")) {
        run->games++;
        say(self, "{\"type\":\"start\"}");
    }
    run->acks += is_of_type(message, "ack");
    run->errors += is_of_type(message, "error");
}

static void receive(load *run, client *self) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))];
    struct iovec space = {self->inbox + self->length, INBOX_SIZE - 1 - self->length};
    struct msghdr header = {.msg_iov = &space,
                            .msg_iovlen = 1,
                            .msg_control = control,
                            .msg_controllen = sizeof control};
    const ssize_t got = recvmsg(self->socket, &header, 0);
    require(got > 0, "keep a connection");
    self->length += (size_t)got;
    struct timespec stamp;
    clock_gettime(CLOCK_REALTIME, &stamp);
    if (CMSG_FIRSTHDR(&header))
        memcpy(&stamp, CMSG_DATA(CMSG_FIRSTHDR(&header)), sizeof stamp);

    const unsigned char *frame = (unsigned char *)self->inbox;
    while (self->length >= 2) {
        const size_t start = frame[1] == LONG ? 4 : 2;
        const size_t end = start + (frame[1] == LONG ? (size_t)frame[2] << 8 | frame[3] : frame[1]);
        if (self->length < end)
            return;
        const char after = self->inbox[end];
        self->inbox[end] = '\0';
        if (frame[0] == (FINAL | PING_FRAME))
            send_frame(self, PONG_FRAME, self->inbox + start, end - start);
        else
            take_message(run, self, self->inbox + start, to_ms(stamp));
        self->inbox[end] = after;
        self->length -= end;
        memmove(self->inbox, self->inbox + end, self->length);
    }
}

static void connect_client(load *run, client *self) {
    const struct sockaddr_in address = {
        AF_INET, htons((uint16_t)run->port), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    self->socket = socket(AF_INET, SOCK_STREAM, 0);
    require(connect(self->socket, (const struct sockaddr *)&address, sizeof address) == 0,
            "connect");
    setsockopt(self->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(self->socket, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
    dprintf(self->socket,
            "GET " TY_SOCKET_PATH " HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    require(read(self->socket, self->inbox, INBOX_SIZE - 1) > 0 && strstr(self->inbox, " 101 "),
            "open a WebSocket");
    epoll_ctl(run->poller, EPOLL_CTL_ADD, self->socket, &(struct epoll_event){EPOLLIN, {self}});

    if (self->seat == 0)
        say(self,
            "{\"type\":\"create\",\"protocol\":1,\"game\":\"ctf\",\"options\":{\"tick_ms\":%d}}",
            TICK_MS);
    else
        say(self, "{\"type\":\"join\",\"protocol\":1,\"assist\":true,\"room\":\"%s\"}", run->room);
    receive(run, self);
    say(self, "{\"type\":\"sit\",\"seats\":[\"%s\"]}", seat_names[self->seat]);
}

/* Runs the program that lies beside this one, on a single core. */
static void start_server(load *run, const char *own_path, const char *journals) {
    char program[PATH_SIZE], line[PATH_SIZE];
    int output[2];
    snprintf(program, sizeof program, "%.*stileyard", (int)(ty_path_name(own_path) - own_path),
             own_path);
    require(pipe(output) == 0, "make a pipe");
    run->server = fork();
    if (run->server == 0) {
        cpu_set_t core = {0};
        CPU_SET((size_t)sched_getcpu(), &core);
        sched_setaffinity(0, sizeof core, &core);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(output[1], STDOUT_FILENO);
        execl(program, program, "serve", "--port", "0", "--journals", journals, "--address-rooms",
              "256", "--address-connections", "2048", (char *)NULL);
        _exit(1);
    }
    close(output[1]);
    const ssize_t length = read(output[0], line, sizeof line - 1);
    require(length > 0, "start tileyard; build it first");
    line[length] = '\0';
    run->port = number_after(line, "127.0.0.1:");
}

static double server_megabytes(const load *run, const char *field) {
    char path[PATH_SIZE];
    ty_text status = {0};
    snprintf(path, sizeof path, "/proc/%d/status", run->server);
    require(ty_file_read(path, INBOX_SIZE, &status, NULL), "read the server's memory use");
    const double megabytes = number_after(status.data, field) / 1024.0;
    ty_text_free(&status);
    return megabytes;
}

static void play_for(load *run, double ms) {
    const double end_ms = read_clock(CLOCK_MONOTONIC) + ms;
    while (read_clock(CLOCK_MONOTONIC) < end_ms) {
        struct epoll_event ready[64];
        const double asleep_ms = read_clock(CLOCK_MONOTONIC);
        const int count = epoll_wait(run->poller, ready, TY_COUNT(ready), TIMER_MS);
        if (count == 0)
            record(&run->timer, read_clock(CLOCK_MONOTONIC) - asleep_ms - TIMER_MS);
        for (int i = 0; i < count; i++)
            receive(run, ready[i].data.ptr);
    }
}

static void report(const load *run, int seconds) {
    clockid_t processor;
    require(clock_getcpuclockid(run->server, &processor) == 0 && run->ticks.count > 0, "measure");
    const double late_ms = percentile(&run->ticks, 0.99);
    printf("%ld steps received, %ld skipped; %ld orders acknowledged, %ld refused; %ld games "
           "finished\n",
           run->ticks.count, run->skipped, run->acks, run->errors, run->games);
    printf("mean tick %.2f ms; the server used %.1f%% of a core, and %.1f MB at most\n",
           run->tick_total_ms / (double)run->ticks.count, read_clock(processor) / 10 / seconds,
           server_megabytes(run, "VmHWM:"));
    printf("lateness: median %.1f ms, 99th percentile %.1f ms (%.3f of a tick), worst %.1f ms\n",
           percentile(&run->ticks, 0.5), late_ms, late_ms / TICK_MS, percentile(&run->ticks, 1));
    printf("a bare timer's 99th percentile: %.1f ms, so the ticks' is %.1f times that\n",
           percentile(&run->timer, 0.99), late_ms / percentile(&run->timer, 0.99));
}

int main(int count, char **arguments) {
    static load run;
    const int seconds = ty_clamp(count > 1 ? number_after(arguments[1], "") : 20, 5, 3600);
    const int rooms = ty_clamp(count > 2 ? number_after(arguments[2], "") : 200, 1, 256);
    char journals[] = "/tmp/tileyard-load-XXXXXX";
    client *clients = calloc((size_t)rooms * SEATS, sizeof *clients);
    require(clients && mkdtemp(journals), "set up");
    require(ty_allow_open_files(rooms * SEATS + 16) > rooms * SEATS,
            "open enough sockets; raise ulimit -n");
    start_server(&run, arguments[0], journals);
    run.poller = epoll_create1(0);
    for (int i = 0; i < rooms * SEATS; i++) {
        clients[i].seat = i % SEATS;
        connect_client(&run, &clients[i]);
    }
    play_for(&run, TICK_MS);
    for (int room = 0; room < rooms; room++)
        say(&clients[room * SEATS], "{\"type\":\"start\"}");

    printf("%d rooms of %d clients, a tick every %d ms\n", rooms, SEATS, TICK_MS);
    for (int i = 1; i <= REPORTS; i++) {
        play_for(&run, 1000.0 * seconds / REPORTS);
        printf("%5d s: %5.1f MB, 99th percentile so far %.1f ms\n", i * seconds / REPORTS,
               server_megabytes(&run, "VmRSS:"), percentile(&run.ticks, 0.99));
        fflush(stdout);
    }
    report(&run, seconds);
    kill(run.server, SIGTERM);
    waitpid(run.server, NULL, 0);
    ty_tree_remove(journals);
    free(clients);
    return 0;
}
