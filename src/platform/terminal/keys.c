#include "platform/terminal/keys.h"

#include <curses.h>
#include <wctype.h>

static const struct {
    int code, key;
    bool shift;
} named_keys[] = {{KEY_UP, TY_KEY_UP},
                  {KEY_DOWN, TY_KEY_DOWN},
                  {KEY_LEFT, TY_KEY_LEFT},
                  {KEY_RIGHT, TY_KEY_RIGHT},
                  {KEY_SR, TY_KEY_UP, true},
                  {KEY_SF, TY_KEY_DOWN, true},
                  {KEY_SLEFT, TY_KEY_LEFT, true},
                  {KEY_SRIGHT, TY_KEY_RIGHT, true},
                  {KEY_HOME, TY_KEY_HOME},
                  {KEY_END, TY_KEY_END},
                  {KEY_PPAGE, TY_KEY_PAGE_UP},
                  {KEY_NPAGE, TY_KEY_PAGE_DOWN},
                  {KEY_BTAB, TY_KEY_TAB, true},
                  {KEY_BACKSPACE, TY_KEY_BACKSPACE},
                  {KEY_DC, TY_KEY_DELETE},
                  {KEY_ENTER, TY_KEY_ENTER}};

static void press(ty_host *host, int key, bool shift, bool control) {
    ty_host_input(
        host,
        (ty_input){.kind = TY_INPUT_KEY_DOWN, .key = key, .shift = shift, .control = control});
}

void ty_terminal_pass_on_character(uint32_t character, ty_host *host) {
    if (character == '\r' || character == '\n') {
        press(host, TY_KEY_ENTER, false, false);
    } else if (character == '\b' || character == '\x7f') {
        press(host, TY_KEY_BACKSPACE, false, false);
    } else if (character == '\t' || character == TY_KEY_ESCAPE) {
        press(host, (int)character, false, false);
    } else if (character >= 1 && character <= 'z' - 'a' + 1) {
        press(host, 'a' + (int)character - 1, false, true);
    } else if (character >= ' ') {
        const wint_t lower = towlower(character);
        press(host, (int)lower, lower != character, false);
        ty_text text = {0};
        ty_text_add_codepoint(&text, character);
        ty_host_input(host,
                      (ty_input){.kind = TY_INPUT_TEXT, .data = ty_span_of(ty_text_string(&text))});
        ty_text_free(&text);
    }
}

void ty_terminal_pass_on_code(int code, ty_host *host) {
    if (code == KEY_RESIZE)
        ty_host_input(host, (ty_input){.kind = TY_INPUT_REDRAW});
    else if (code >= KEY_F(1) && code <= KEY_F(12))
        press(host, TY_KEY_F1 + code - KEY_F(1), false, false);
    for (int i = 0; i < TY_COUNT(named_keys); i++)
        if (named_keys[i].code == code)
            press(host, named_keys[i].key, named_keys[i].shift, false);
}
