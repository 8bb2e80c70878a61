#include "system/clock.h"

#include <signal.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "tileyard/random.h"

enum { SEED_BITS = 53 };

/* A signal handler has nowhere else to write. */
static volatile sig_atomic_t interrupted;

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double ty_now_ms(void) { return read_clock(CLOCK_MONOTONIC); }
double ty_cpu_ms(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

double ty_date_ms(void) { return read_clock(CLOCK_REALTIME); }

void ty_describe_date(double date_ms, char *out, size_t size) {
    const time_t seconds = (time_t)(date_ms / 1000);
    struct tm local;
    if (!localtime_r(&seconds, &local) || strftime(out, size, "%d %b %Y, %H:%M", &local) == 0)
        out[0] = '\0';
}

void ty_sleep_ms(int ms) {
    nanosleep(&(struct timespec){.tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000L}, NULL);
}

uint64_t ty_fresh_seed(void) {
    uint64_t bits = 0;
    if (getentropy(&bits, sizeof bits) != 0)
        bits = ty_hash((uint64_t)(read_clock(CLOCK_REALTIME) * 1e3), getpid());
    return bits >> (64 - SEED_BITS);
}

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void ty_catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool ty_interrupted(void) { return interrupted != 0; }
