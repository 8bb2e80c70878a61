#include "platform/terminal/mouse.h"

#include <curses.h>

/* Key codes clear of ncurses' own, for xterm's two kinds of report. */
enum { DECIMAL_REPORT = 2000, BYTE_REPORT };
/* The bits of a report's first number. */
enum { BUTTON_BITS = 3, LEFT = 0, RIGHT = 2, NO_BUTTON = 3, MOTION = 32, WHEEL = 64, EXTRA = 128 };
enum { REST_OF_REPORT_MS = 100, LONGEST_REPORT = 20, LARGEST_NUMBER = 99999 };

typedef struct report {
    int numbers[3]; /* buttons, column and row, the last two from 1 */
    bool released;
} report;

bool ty_mouse_start(void) {
    if (!has_key(KEY_MOUSE))
        return false;
    define_key("\033[<", DECIMAL_REPORT);
    define_key("\033[M", BYTE_REPORT);
    fputs("\033[?1000h\033[?1002h\033[?1006h", stdout);
    fflush(stdout);
    return true;
}

void ty_mouse_stop(void) {
    fputs("\033[?1006l\033[?1002l\033[?1000l", stdout);
    fflush(stdout);
}

/* As in "0;12;5M", with a small m for a release. */
static bool read_decimal_report(report *r) {
    int field = 0;
    for (int i = 0; i < LONGEST_REPORT && field < TY_COUNT(r->numbers); i++) {
        const int c = getch();
        r->released = c == 'm';
        if (c >= '0' && c <= '9' && r->numbers[field] < LARGEST_NUMBER)
            r->numbers[field] = r->numbers[field] * 10 + c - '0';
        else if (c == ';')
            field++;
        else
            return field == 2 && (c == 'M' || c == 'm');
    }
    return false;
}

/* From older terminals: a byte a number, counted from the space. */
static bool read_byte_report(report *r) {
    for (int i = 0; i < TY_COUNT(r->numbers); i++) {
        r->numbers[i] = getch() - ' ';
        if (r->numbers[i] < 0)
            return false;
    }
    r->released = (r->numbers[0] & BUTTON_BITS) == NO_BUTTON;
    return true;
}

void ty_mouse_pass_on(int code, ty_host *host) {
    if (code != DECIMAL_REPORT && code != BYTE_REPORT)
        return;
    report r = {0};
    timeout(REST_OF_REPORT_MS);
    const bool whole = code == DECIMAL_REPORT ? read_decimal_report(&r) : read_byte_report(&r);
    timeout(0);
    const int bits = r.numbers[0], button = bits & BUTTON_BITS;
    if (!whole || bits >= EXTRA || ((bits & WHEEL) && button > 1))
        return;
    ty_input input = {.kind = TY_INPUT_POINTER_MOVE,
                      .x = r.numbers[1] - 1,
                      .y = r.numbers[2] - 1,
                      .secondary = button == RIGHT};
    if (bits & WHEEL)
        input = (ty_input){.kind = TY_INPUT_WHEEL, .y = button == 0 ? -1 : 1};
    else if (!(bits & MOTION) && (button == LEFT || button == RIGHT || button == NO_BUTTON))
        input.kind = r.released ? TY_INPUT_POINTER_UP : TY_INPUT_POINTER_DOWN;
    ty_host_input(host, input);
}
