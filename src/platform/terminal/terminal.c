#include "platform/terminal/terminal.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/base64.h"
#include "platform/terminal/keys.h"
#include "platform/terminal/mouse.h"
#include "system/clock.h"

enum {
    CONTROL_C = 3,
    CONTROL_L = 12,
    ESCAPE_WAIT_MS = 25, /* for the rest of a key's sequence, before it counts as Esc */
    MOST_KEYS_A_FRAME = 256,
    INKS = TY_INK_GREY + 1,
    BRIGHT_BLACK = 8
};

typedef struct terminal {
    SCREEN *screen;
    ty_host *host;
    bool coloured, has_mouse;
    short pairs[INKS][INKS]; /* by ink and paper; 0 until first used */
    short pair_count;
    int interruptions; /* presses of Ctrl-C with no other key between */
} terminal;

static bool is_available(void) {
    const char *kind = getenv("TERM");
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && kind && *kind &&
           strcmp(kind, "dumb") != 0;
}

/* OSC 52, which also works over ssh. A terminal that doesn't know it ignores it. */
static void copy_to_clipboard(ty_span text) {
    ty_text digits = {0};
    ty_base64_encode(&digits, text, TY_BASE64_STANDARD);
    printf("\033]52;c;%s\a", ty_text_string(&digits));
    ty_text_free(&digits);
    fflush(stdout);
}

static void perform(void *context, const ty_request *request) {
    const terminal *t = context;
    if (request->kind == TY_REQUEST_COPY && t->has_mouse) /* the sign of an xterm's kin */
        copy_to_clipboard(request->data);
}

static short colour_of(int ink) {
    static const short colours[INKS] = {-1,           COLOR_BLACK, COLOR_RED,     COLOR_GREEN,
                                        COLOR_YELLOW, COLOR_BLUE,  COLOR_MAGENTA, COLOR_CYAN,
                                        COLOR_WHITE,  BRIGHT_BLACK};
    return colours[ink] < COLORS ? colours[ink] : -1;
}

static short pair_for(terminal *t, ty_pen pen) {
    if (!t->coloured || pen.ink >= INKS || pen.paper >= INKS)
        return 0;
    short *pair = &t->pairs[pen.ink][pen.paper];
    if (*pair == 0 && t->pair_count + 1 < COLOR_PAIRS) {
        *pair = ++t->pair_count;
        init_pair(*pair, colour_of(pen.ink), colour_of(pen.paper));
    }
    return *pair;
}

static attr_t attributes_for(const terminal *t, ty_pen pen) {
    const bool grey_is_missing = t->coloured && pen.ink == TY_INK_GREY && COLORS <= BRIGHT_BLACK;
    return (pen.bold ? A_BOLD : 0) | (pen.reverse ? A_REVERSE : 0) |
           (pen.underline ? A_UNDERLINE : 0) | (grey_is_missing ? A_DIM : 0);
}

/* ncurses works out which cells changed, and sends only those. */
static void paint(terminal *t) {
    const ty_scene *scene = ty_host_draw(t->host, COLS, LINES);
    if (!scene || scene->failed)
        return;
    erase();
    const int columns = (int)scene->width, rows = (int)scene->height;
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++) {
            const ty_cell *cell = &scene->cells[y * columns + x];
            if (cell->glyph == 0)
                continue;
            const wchar_t glyph[] = {
                wcwidth((wchar_t)cell->glyph) > 0 ? (wchar_t)cell->glyph : L'?', 0};
            cchar_t styled;
            setcchar(&styled, glyph, attributes_for(t, cell->pen), pair_for(t, cell->pen), NULL);
            mvadd_wchnstr(y, x, &styled, 1);
        }
    refresh();
}

/* The first Ctrl-C closes the app, which may ask about unsaved work; a second doesn't wait. */
static void read_keys(terminal *t) {
    for (int i = 0; i < MOST_KEYS_A_FRAME && !ty_host_is_done(t->host); i++) {
        wint_t key = 0;
        const int kind = get_wch(&key);
        if (kind == ERR)
            return;
        if (kind == OK && key == CONTROL_C) {
            if (++t->interruptions > 1)
                return;
            ty_host_input(t->host, (ty_input){.kind = TY_INPUT_CLOSE});
        } else if (kind == OK && key == CONTROL_L) {
            clearok(curscr, TRUE);
            ty_host_input(t->host, (ty_input){.kind = TY_INPUT_REDRAW});
        } else if (kind == OK) {
            t->interruptions = 0;
            ty_terminal_pass_on_character(key, t->host);
        } else {
            ty_terminal_pass_on_code((int)key, t->host);
            ty_mouse_pass_on((int)key, t->host);
        }
    }
}

/* False if the terminal has gone. A signal, such as that of a resize, ends the wait early. */
static bool wait_for_keys(const terminal *t) {
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    poll(&keyboard, 1, ty_host_patience_ms(t->host));
    return !(keyboard.revents & (POLLHUP | POLLERR));
}

static void treat_as_termination(int signal_number) {
    (void)signal_number;
    raise(SIGTERM);
}

static bool take_over_screen(terminal *t, ty_error *error) {
    t->screen = newterm(NULL, stdout, stdin);
    if (!t->screen)
        return ty_fail(error, "the terminal \"%s\" is unknown here; try TERM=xterm",
                       getenv("TERM"));
    raw(); /* Ctrl-S saves and Ctrl-Z undoes */
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    curs_set(0);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_WAIT_MS);
    const char *no_colour = getenv("NO_COLOR");
    t->coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK;
    if (t->coloured)
        use_default_colors();

    refresh();
    t->has_mouse = ty_mouse_start();
    return true;
}

static void restore_screen(terminal *t) {
    if (t->has_mouse)
        ty_mouse_stop();
    flushinp(); /* or a held key would spill into the shell */
    endwin();
    delscreen(t->screen);
}

/* ncurses misses a resize that comes while it is starting, so ask the terminal itself. */
static void follow_size(terminal *t) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0 ||
        !is_term_resized(size.ws_row, size.ws_col))
        return;
    resizeterm(size.ws_row, size.ws_col);
    ty_terminal_pass_on_code(KEY_RESIZE, t->host);
}

static ty_ending run(terminal *t) {
    for (;;) {
        follow_size(t);
        ty_host_advance(t->host);
        if (ty_host_is_done(t->host))
            break;
        paint(t);
        if (!wait_for_keys(t))
            return TY_ENDING_INTERRUPTED;
        read_keys(t);
        if (ty_host_is_done(t->host) || t->interruptions > 1)
            break;
    }
    return t->interruptions > 0 || ty_interrupted() ? TY_ENDING_INTERRUPTED : TY_ENDING_QUIT;
}

ty_ending ty_terminal_run(const ty_app_config *config, bool insists, ty_error *error) {
    (void)insists;
    if (!is_available()) {
        ty_fail(error, "there is no terminal to play in");
        return TY_ENDING_UNAVAILABLE;
    }
    setlocale(LC_CTYPE, "");
    ty_app_config in_cells = *config;
    in_cells.in_cells = true;
    in_cells.ascii = strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    terminal t = {0};
    t.host = ty_host_new(&in_cells, perform, &t, error);
    if (!t.host)
        return TY_ENDING_ERROR;
    if (!take_over_screen(&t, error)) {
        ty_host_free(t.host);
        return TY_ENDING_UNAVAILABLE;
    }
    signal(SIGHUP, treat_as_termination);
    signal(SIGQUIT, treat_as_termination);
    const ty_ending ending = run(&t);
    ty_host_free(t.host);
    restore_screen(&t);
    return ending;
}
