#include "platform/page_words.h"

static const char *const kinds[] = {[TY_INPUT_KEY_DOWN] = "keyDown",
                                    [TY_INPUT_KEY_UP] = "keyUp",
                                    [TY_INPUT_TEXT] = "text",
                                    [TY_INPUT_POINTER_MOVE] = "pointerMove",
                                    [TY_INPUT_POINTER_DOWN] = "pointerDown",
                                    [TY_INPUT_POINTER_UP] = "pointerUp",
                                    [TY_INPUT_WHEEL] = "wheel",
                                    [TY_INPUT_FOCUS] = "focus",
                                    [TY_INPUT_ACTIVATE] = "activate",
                                    [TY_INPUT_BLUR] = "blur",
                                    [TY_INPUT_REDRAW] = "redraw",
                                    [TY_INPUT_CLOSE] = "close",
                                    [TY_INPUT_BACK] = "back",
                                    [TY_INPUT_OPEN] = "open",
                                    [TY_INPUT_ANSWER] = "answer",
                                    [TY_INPUT_CHANGED] = "changed",
                                    [TY_INPUT_MESSAGE] = "message",
                                    [TY_INPUT_ENDED] = "ended",
                                    NULL};

static const char *const statuses[] = {
    [TY_ANSWER_OK] = "ok", [TY_ANSWER_MISSING] = "missing", [TY_ANSWER_FAILED] = "failed", NULL};

/* The browser's names, in the order of ty_keycode from TY_KEY_UP; and ours from TY_KEY_PAD_UP. */
static const char *const keyboard_keys[] = {
    "ArrowUp",  "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End", "PageUp",
    "PageDown", "F1",        "F2",        "F3",         "F4",   "F5",  "F6",
    "F7",       "F8",        "F9",        "F10",        "F11",  "F12", NULL};
static const char *const pad_keys[] = {"PadUp",   "PadDown",  "PadLeft", "PadRight", "PadA",
                                       "PadB",    "PadX",     "PadY",    "PadL",     "PadR",
                                       "PadBack", "PadStart", NULL};
static const char *const control_keys[] = {"Backspace", "Tab", "Enter", "Escape", "Delete", NULL};
static const int control_codes[] = {TY_KEY_BACKSPACE, TY_KEY_TAB, TY_KEY_ENTER, TY_KEY_ESCAPE,
                                    TY_KEY_DELETE};

static int find(const char *name, const char *const *names) {
    return name ? ty_span_find(ty_span_of(name), names) : -1;
}

/* 0 for a key that the app has no name for. */
static int key_of(const char *name) {
    if (find(name, keyboard_keys) >= 0)
        return TY_KEY_UP + find(name, keyboard_keys);
    if (find(name, pad_keys) >= 0)
        return TY_KEY_PAD_UP + find(name, pad_keys);
    if (find(name, control_keys) >= 0)
        return control_codes[find(name, control_keys)];
    if (!name || !*name)
        return 0;
    const uint32_t character = ty_utf8_next(&name, name + strlen(name));
    return *name ? 0 : (int)character;
}

static int number(const ty_json *object, const char *key) {
    int value = 0;
    ty_json_get_int(object, key, INT32_MIN, INT32_MAX, &value);
    return value;
}

bool ty_page_input(const ty_json *json, ty_span data, ty_input *input) {
    const int kind = find(ty_json_get_string(json, "kind"), kinds);
    const int status = find(ty_json_get_string(json, "status"), statuses);
    const int key = key_of(ty_json_get_string(json, "key"));
    const bool needs_key = kind == TY_INPUT_KEY_DOWN || kind == TY_INPUT_KEY_UP;
    *input = (ty_input){.kind = (ty_input_kind)kind,
                        .key = key,
                        .pad = number(json, "pad"),
                        .shift = ty_json_is_true(json, "shift"),
                        .control = ty_json_is_true(json, "control"),
                        .secondary = ty_json_is_true(json, "secondary"),
                        .x = number(json, "x"),
                        .y = number(json, "y"),
                        .id = number(json, "id"),
                        .status = status < 0 ? TY_ANSWER_OK : (ty_answer_status)status,
                        .name = ty_json_get_string(json, "name"),
                        .data = data,
                        .finger = number(json, "finger"),
                        .age_ms = number(json, "age")};
    return kind >= 0 && (key != 0 || !needs_key);
}

const char *ty_page_request_name(ty_request_kind kind) {
    static const char *const names[] = {[TY_REQUEST_READ] = "read",
                                        [TY_REQUEST_LIST] = "list",
                                        [TY_REQUEST_WRITE] = "write",
                                        [TY_REQUEST_APPEND] = "append",
                                        [TY_REQUEST_SET_ASIDE] = "setAside",
                                        [TY_REQUEST_REMOVE] = "remove",
                                        [TY_REQUEST_WATCH] = "watch",
                                        [TY_REQUEST_PICK_FILE] = "pickFile",
                                        [TY_REQUEST_DOWNLOAD] = "download",
                                        [TY_REQUEST_SHARE] = "share",
                                        [TY_REQUEST_COPY] = "copy",
                                        [TY_REQUEST_SOUND] = "sound",
                                        [TY_REQUEST_FULLSCREEN] = "fullscreen",
                                        [TY_REQUEST_SQUARE] = "square",
                                        [TY_REQUEST_TITLE] = "title",
                                        [TY_REQUEST_DEPTH] = "depth",
                                        [TY_REQUEST_CONNECT] = "connect",
                                        [TY_REQUEST_START_BOT] = "startBot",
                                        [TY_REQUEST_SEND] = "send",
                                        [TY_REQUEST_HANG_UP] = "hangUp",
                                        [TY_REQUEST_QUIT] = "quit"};
    return names[kind];
}

const char *ty_page_align_name(ty_align align) {
    static const char *const names[] = {
        [TY_ALIGN_LEFT] = "left", [TY_ALIGN_CENTRE] = "center", [TY_ALIGN_RIGHT] = "right"};
    return names[align];
}

const char *ty_page_role_name(ty_role role) {
    static const char *const names[] = {
        [TY_ROLE_BUTTON] = "button", [TY_ROLE_CHOICE] = "choice", [TY_ROLE_SWITCH] = "switch",
        [TY_ROLE_SLIDER] = "slider", [TY_ROLE_FIELD] = "field",   [TY_ROLE_SPOT] = "spot",
        [TY_ROLE_STATUS] = "status"};
    return names[role];
}
