/* What the keys mean, and their names. */
#ifndef TY_APP_KEYS_H
#define TY_APP_KEYS_H

#include "app/app.h"

typedef enum ty_shortcut {
    TY_NO_SHORTCUT = -1,
    TY_SHORTCUT_UNDO,
    TY_SHORTCUT_REDO,
    TY_SHORTCUT_RESTART,
    TY_SHORTCUT_HINT,
    TY_SHORTCUT_SHOW,
    TY_SHORTCUT_HELP,
    TY_SHORTCUT_PAUSE,
    TY_SHORTCUT_MUTE,
    TY_SHORTCUT_COUNT
} ty_shortcut;

/* Two people can share a keyboard, each with a set of keys. One alone may use either. */
enum {
    TY_KEY_SETS = 2,
    TY_FIRST_SHORTCUT = TY_KEY_SETS * TY_BUTTON_COUNT,
    TY_BINDINGS = TY_FIRST_SHORTCUT + TY_SHORTCUT_COUNT
};

/* Each set's buttons in turn, then the shortcuts. No key is there twice. */
typedef struct ty_bindings {
    int keys[TY_BINDINGS];
} ty_bindings;

typedef struct ty_key_name {
    char text[16];
} ty_key_name;

ty_bindings ty_default_bindings(void);
/* Gives a binding a key; a binding that had the key gets the old one. False for a key that has a
 * fixed meaning. */
bool ty_bind(ty_bindings *bindings, int binding, int key);
/* A binding's name in the settings file. */
ty_key_name ty_binding_id(int binding);
const char *ty_shortcut_label(ty_shortcut shortcut);

/* The input's key as a binding holds it. */
int ty_key_of(const ty_input *input);
/* The button that a key or gamepad input stands for, or -1. `set` gets its set or its gamepad. */
int ty_key_button(const ty_bindings *bindings, const ty_input *input, int *set);
ty_shortcut ty_key_shortcut(const ty_bindings *bindings, const ty_input *input);
/* The direction of an arrow key or of the gamepad's cross, or -1. */
int ty_key_direction(int key);
/* Enter, Space or the gamepad's A. */
bool ty_key_confirms(int key);
/* The same number for keys that take over from each other when held; -1 if it doesn't repeat. */
int ty_key_repeat_group(const ty_bindings *bindings, const ty_input *input);

ty_key_name ty_name_of_key(int key);
/* The reverse; 0 if there is no such key. */
int ty_key_named(const char *name);
/* The gamepad's key for a button, and for a shortcut if it has one; else 0. */
int ty_pad_key(ty_button button);
int ty_pad_shortcut(ty_shortcut shortcut);

#endif
