#include "app/keys.h"

#include <stdio.h>

enum { FUNCTION_KEYS = 12 };

static const struct {
    int key;
    const char *name;
} key_names[] = {
    {TY_KEY_BACKSPACE, "Backspace"},
    {TY_KEY_TAB, "Tab"},
    {TY_KEY_ENTER, "Enter"},
    {TY_KEY_ESCAPE, "Esc"},
    {TY_KEY_SPACE, "Space"},
    {TY_KEY_DELETE, "Delete"},
    {'.', "Dot"},
    {',', "Comma"},
    {TY_KEY_UP, "Up"},
    {TY_KEY_DOWN, "Down"},
    {TY_KEY_LEFT, "Left"},
    {TY_KEY_RIGHT, "Right"},
    {TY_KEY_HOME, "Home"},
    {TY_KEY_END, "End"},
    {TY_KEY_PAGE_UP, "PgUp"},
    {TY_KEY_PAGE_DOWN, "PgDn"},
    {TY_KEY_PAD_UP, "Up"},
    {TY_KEY_PAD_DOWN, "Down"},
    {TY_KEY_PAD_LEFT, "Left"},
    {TY_KEY_PAD_RIGHT, "Right"},
    {TY_KEY_PAD_A, "(A)"},
    {TY_KEY_PAD_B, "(B)"},
    {TY_KEY_PAD_X, "(X)"},
    {TY_KEY_PAD_Y, "(Y)"},
    {TY_KEY_PAD_L, "(LB)"},
    {TY_KEY_PAD_R, "(RB)"},
    {TY_KEY_PAD_BACK, "(Back)"},
    {TY_KEY_PAD_START, "(Start)"},
};

static const struct {
    const char *id, *label;
} shortcuts[TY_SHORTCUT_COUNT] = {
    {"undo", "Undo"},    {"redo", "Redo"}, {"restart", "Restart"}, {"hint", "Hint"},
    {"show", "Show me"}, {"help", "Help"}, {"pause", "Pause"},     {"mute", "Mute"},
};

ty_bindings ty_default_bindings(void) {
    /* clang-format off */
    return (ty_bindings){{
        TY_KEY_UP, TY_KEY_DOWN, TY_KEY_LEFT, TY_KEY_RIGHT, TY_KEY_ENTER, '.', ',', 'l', 'k',
        'w',       's',         'a',         'd',          TY_KEY_SPACE, 'e', 'q', 'f', 'c',
        'u', 'y', 'r', 'h', 'g', '?', 'p', 'm',
    }};
    /* clang-format on */
}

bool ty_bind(ty_bindings *bindings, int binding, int key) {
    const bool is_control = key < TY_KEY_SPACE && key != TY_KEY_ENTER && key != TY_KEY_BACKSPACE;
    if (is_control || key >= TY_KEY_F1)
        return false;
    for (int other = 0; other < TY_BINDINGS; other++)
        if (bindings->keys[other] == key)
            bindings->keys[other] = bindings->keys[binding];
    bindings->keys[binding] = key;
    return true;
}

ty_key_name ty_binding_id(int binding) {
    static const char *const buttons[TY_BUTTON_COUNT] = {"up", "down", "left", "right", "a",
                                                         "b",  "c",    "d",    "e"};
    ty_key_name id;
    if (binding >= TY_FIRST_SHORTCUT)
        snprintf(id.text, sizeof id.text, "%s", shortcuts[binding - TY_FIRST_SHORTCUT].id);
    else
        snprintf(id.text, sizeof id.text, "%s%d", buttons[binding % TY_BUTTON_COUNT],
                 binding / TY_BUTTON_COUNT + 1);
    return id;
}

const char *ty_shortcut_label(ty_shortcut shortcut) { return shortcuts[shortcut].label; }

/* A window reports the key that was struck, and a terminal the character that it made. */
int ty_key_of(const ty_input *input) {
    return input->key == '/' && input->shift ? '?' : input->key;
}

static int binding_of(const ty_bindings *bindings, const ty_input *input) {
    const int key = ty_key_of(input);
    for (int binding = 0; binding < TY_BINDINGS && !input->control; binding++)
        if (bindings->keys[binding] == key)
            return binding;
    return -1;
}

int ty_pad_key(ty_button button) {
    return button == TY_BUTTON_E ? TY_KEY_PAD_R : TY_KEY_PAD_UP + (int)button;
}

int ty_key_button(const ty_bindings *bindings, const ty_input *input, int *set) {
    for (int button = 0; button < TY_BUTTON_COUNT; button++) {
        if (input->key == ty_pad_key((ty_button)button)) {
            *set = ty_max(0, input->pad);
            return button;
        }
    }
    const int binding = binding_of(bindings, input);
    if (binding < 0 || binding >= TY_FIRST_SHORTCUT)
        return -1;
    *set = binding / TY_BUTTON_COUNT;
    return binding % TY_BUTTON_COUNT;
}

ty_shortcut ty_key_shortcut(const ty_bindings *bindings, const ty_input *input) {
    const int key = input->key, binding = binding_of(bindings, input);
    if (binding >= 0)
        return binding < TY_FIRST_SHORTCUT ? TY_NO_SHORTCUT
                                           : (ty_shortcut)(binding - TY_FIRST_SHORTCUT);
    if (input->control && (key == 'y' || (key == 'z' && input->shift)))
        return TY_SHORTCUT_REDO;
    if ((input->control && key == 'z') || key == TY_KEY_BACKSPACE)
        return TY_SHORTCUT_UNDO;
    for (int shortcut = 0; shortcut < TY_SHORTCUT_COUNT && key; shortcut++)
        if (key == ty_pad_shortcut((ty_shortcut)shortcut))
            return (ty_shortcut)shortcut;
    return key == TY_KEY_F1 ? TY_SHORTCUT_HELP : TY_NO_SHORTCUT;
}

int ty_pad_shortcut(ty_shortcut shortcut) {
    static const int keys[TY_SHORTCUT_COUNT] = {[TY_SHORTCUT_UNDO] = TY_KEY_PAD_L,
                                                [TY_SHORTCUT_REDO] = TY_KEY_PAD_R,
                                                [TY_SHORTCUT_HINT] = TY_KEY_PAD_BACK,
                                                [TY_SHORTCUT_PAUSE] = TY_KEY_PAD_START};
    return keys[shortcut];
}

int ty_key_direction(int key) {
    if (key >= TY_KEY_UP && key <= TY_KEY_RIGHT)
        return key - TY_KEY_UP;
    return key >= TY_KEY_PAD_UP && key <= TY_KEY_PAD_RIGHT ? key - TY_KEY_PAD_UP : -1;
}

bool ty_key_confirms(int key) {
    return key == TY_KEY_ENTER || key == TY_KEY_SPACE || key == TY_KEY_PAD_A;
}

int ty_key_repeat_group(const ty_bindings *bindings, const ty_input *input) {
    enum { OTHER_KEYS = TY_KEY_SETS, FIRST_PAD };
    int set = 0;
    const int button = ty_key_button(bindings, input, &set);
    const ty_shortcut shortcut = ty_key_shortcut(bindings, input);
    if (button >= 0 && button < TY_BUTTON_A)
        return input->key >= TY_KEY_PAD_UP ? FIRST_PAD + set : set;
    const bool repeats = shortcut == TY_SHORTCUT_UNDO || shortcut == TY_SHORTCUT_REDO ||
                         ty_key_direction(input->key) >= 0 || input->key == TY_KEY_DELETE ||
                         input->key == TY_KEY_PAGE_UP || input->key == TY_KEY_PAGE_DOWN;
    return repeats ? OTHER_KEYS : -1;
}

ty_key_name ty_name_of_key(int key) {
    ty_key_name name = {"?"};
    for (int i = 0; i < TY_COUNT(key_names); i++) {
        if (key_names[i].key == key) {
            snprintf(name.text, sizeof name.text, "%s", key_names[i].name);
            return name;
        }
    }
    if (key >= TY_KEY_F1 && key < TY_KEY_F1 + FUNCTION_KEYS) {
        snprintf(name.text, sizeof name.text, "F%d", key - TY_KEY_F1 + 1);
    } else if (key > TY_KEY_SPACE && key < TY_KEY_UP) {
        const int capital = key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key;
        name.text[ty_utf8_encode((uint32_t)capital, name.text)] = '\0';
    }
    return name;
}

int ty_key_named(const char *name) {
    for (int i = 0; i < TY_COUNT(key_names); i++)
        if (ty_span_is(ty_span_of(name), key_names[i].name))
            return key_names[i].key;
    const char *end = name + strlen(name);
    const int key = name < end ? (int)ty_utf8_next(&name, end) : 0;
    if (name != end)
        return 0;
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}
