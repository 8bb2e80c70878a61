#include "system/clock.h"

#include <time.h>

#include "system/windows/wide.h"
#include "tileyard/random.h"

#include <bcrypt.h>

enum { SEED_BITS = 53, LONGEST_NAP_MS = 50 };

/* Windows calls the handler on a thread of its own. */
static volatile LONG interrupts;

double ty_now_ms(void) {
    LARGE_INTEGER count, per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return (double)count.QuadPart * 1e3 / (double)per_second.QuadPart;
}

double ty_cpu_ms(void) {
    FILETIME made, ended, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &made, &ended, &kernel, &user);
    return ty_filetime_ms(kernel) + ty_filetime_ms(user);
}

double ty_date_ms(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return ty_filetime_ms(now) - TY_MS_BEFORE_1970;
}

void ty_describe_date(double date_ms, char *out, size_t size) {
    const time_t seconds = (time_t)(date_ms / 1000);
    struct tm local;
    if (localtime_s(&local, &seconds) != 0 || strftime(out, size, "%d %b %Y, %H:%M", &local) == 0)
        out[0] = '\0';
}

void ty_sleep_ms(int ms) {
    for (; ms > 0 && !ty_interrupted(); ms -= LONGEST_NAP_MS)
        Sleep((DWORD)min(ms, LONGEST_NAP_MS));
}

uint64_t ty_fresh_seed(void) {
    uint64_t bits = 0;
    if (BCryptGenRandom(NULL, (UCHAR *)&bits, sizeof bits, BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0)
        bits = ty_hash((uint64_t)(ty_date_ms() * 1e3), GetCurrentProcessId());
    return bits >> (64 - SEED_BITS);
}

static BOOL WINAPI note_interrupt(DWORD event) {
    return (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) &&
           InterlockedIncrement(&interrupts) == 1;
}

void ty_catch_interrupts(void) {
    SetConsoleCtrlHandler(note_interrupt, FALSE); /* so that it is never listed twice */
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool ty_interrupted(void) { return interrupts > 0; }
