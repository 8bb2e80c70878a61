#include "platform/window/events.h"

static const struct {
    SDL_Keycode from;
    int to;
} named_keys[] = {{SDLK_UP, TY_KEY_UP},          {SDLK_DOWN, TY_KEY_DOWN},
                  {SDLK_LEFT, TY_KEY_LEFT},      {SDLK_RIGHT, TY_KEY_RIGHT},
                  {SDLK_HOME, TY_KEY_HOME},      {SDLK_END, TY_KEY_END},
                  {SDLK_PAGEUP, TY_KEY_PAGE_UP}, {SDLK_PAGEDOWN, TY_KEY_PAGE_DOWN},
                  {SDLK_KP_ENTER, TY_KEY_ENTER}, {SDLK_KP_0, '0'},
                  {SDLK_KP_PLUS, '+'},           {SDLK_KP_MINUS, '-'},
                  {SDLK_KP_PERIOD, '.'}};

/* 0 for a key that the app has no name for. */
static int key_of(SDL_Keycode code) {
    if (!(code & SDLK_SCANCODE_MASK))
        return code;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return TY_KEY_F1 + code - SDLK_F1;
    if (code >= SDLK_KP_1 && code <= SDLK_KP_9)
        return '1' + code - SDLK_KP_1;
    for (int i = 0; i < TY_COUNT(named_keys); i++)
        if (named_keys[i].from == code)
            return named_keys[i].to;
    return 0;
}

static void type_text(const char *text, ty_host *host) {
    if (*text)
        ty_host_input(host, (ty_input){.kind = TY_INPUT_TEXT, .data = ty_span_of(text)});
}

static void pass_on_key(const SDL_KeyboardEvent *event, ty_host *host) {
    const bool down = event->type == SDL_KEYDOWN;
    const ty_input input = {.kind = down ? TY_INPUT_KEY_DOWN : TY_INPUT_KEY_UP,
                            .key = key_of(event->keysym.sym),
                            .shift = event->keysym.mod & KMOD_SHIFT,
                            .control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI)};
    /* Alt belongs to the desktop: Alt+Tab must not move the focus. */
    if (input.key == 0 || event->repeat || (down && (event->keysym.mod & KMOD_LALT)))
        return;
    ty_host_input(host, input);
    if (down && input.control && input.key == 'v') {
        char *pasted = SDL_GetClipboardText();
        type_text(pasted ? pasted : "", host);
        SDL_free(pasted);
    }
}

/* Mouse events don't say which keys are held. */
static void pass_on_with_modifiers(ty_input input, ty_host *host) {
    input.shift = SDL_GetModState() & KMOD_SHIFT;
    input.control = SDL_GetModState() & (KMOD_CTRL | KMOD_GUI);
    ty_host_input(host, input);
}

static void pass_on_button(const SDL_MouseButtonEvent *event, ty_host *host) {
    if (event->which == SDL_TOUCH_MOUSEID ||
        (event->button != SDL_BUTTON_LEFT && event->button != SDL_BUTTON_RIGHT))
        return;
    const bool down = event->type == SDL_MOUSEBUTTONDOWN;
    pass_on_with_modifiers((ty_input){.kind = down ? TY_INPUT_POINTER_DOWN : TY_INPUT_POINTER_UP,
                                      .x = event->x,
                                      .y = event->y,
                                      .secondary = event->button == SDL_BUTTON_RIGHT},
                           host);
}

/* A trackpad reports fingers too, but those move the mouse. */
static void pass_on_finger(const SDL_TouchFingerEvent *event, ty_host *host) {
    SDL_Point size = {0};
    const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(event->touchId);
    if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE ||
        device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE)
        return;
    SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &size.x, &size.y);
    ty_host_input(host, (ty_input){.kind = event->type == SDL_FINGERDOWN ? TY_INPUT_POINTER_DOWN
                                           : event->type == SDL_FINGERUP ? TY_INPUT_POINTER_UP
                                                                         : TY_INPUT_POINTER_MOVE,
                                   .x = event->x * (float)size.x,
                                   .y = event->y * (float)size.y,
                                   .finger = 1 + (int)((uint64_t)event->fingerId % INT32_MAX)});
}

static void pass_on_window_event(const SDL_WindowEvent *event, ty_host *host) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST)
        ty_host_input(host, (ty_input){.kind = TY_INPUT_BLUR});
    else if (event->event == SDL_WINDOWEVENT_EXPOSED ||
             event->event == SDL_WINDOWEVENT_SIZE_CHANGED)
        ty_host_input(host, (ty_input){.kind = TY_INPUT_REDRAW});
}

void ty_pass_on_event(const SDL_Event *event, ty_host *host) {
    switch (event->type) {
    case SDL_QUIT:
        ty_host_input(host, (ty_input){.kind = TY_INPUT_CLOSE});
        break;
    case SDL_WINDOWEVENT:
        pass_on_window_event(&event->window, host);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        pass_on_key(&event->key, host);
        break;
    case SDL_TEXTINPUT:
        type_text(event->text.text, host);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        pass_on_finger(&event->tfinger, host);
        break;
    case SDL_MOUSEMOTION:
        if (event->motion.which != SDL_TOUCH_MOUSEID)
            ty_host_input(host, (ty_input){.kind = TY_INPUT_POINTER_MOVE,
                                           .x = event->motion.x,
                                           .y = event->motion.y});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        pass_on_button(&event->button, host);
        break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0)
            pass_on_with_modifiers((ty_input){.kind = TY_INPUT_WHEEL, .y = -event->wheel.y}, host);
        break;
    case SDL_DROPFILE:
        ty_host_open(host, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        type_text(event->drop.file, host);
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}
