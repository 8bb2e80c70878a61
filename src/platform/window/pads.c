#include "platform/window/pads.h"

#include <stdlib.h>

/* A stick lets go nearer the middle than it takes hold, so that it doesn't chatter. */
enum { STICK_TAKES_HOLD = 16000, STICK_LETS_GO = 11000 };

static const int button_keys[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = TY_KEY_PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = TY_KEY_PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = TY_KEY_PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = TY_KEY_PAD_RIGHT,
    [SDL_CONTROLLER_BUTTON_A] = TY_KEY_PAD_A,
    [SDL_CONTROLLER_BUTTON_B] = TY_KEY_PAD_B,
    [SDL_CONTROLLER_BUTTON_X] = TY_KEY_PAD_X,
    [SDL_CONTROLLER_BUTTON_Y] = TY_KEY_PAD_Y,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = TY_KEY_PAD_L,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = TY_KEY_PAD_R,
    [SDL_CONTROLLER_BUTTON_BACK] = TY_KEY_PAD_BACK,
    [SDL_CONTROLLER_BUTTON_START] = TY_KEY_PAD_START};

static unsigned bit_of(int key) { return 1U << (key - TY_KEY_PAD_UP); }

/* Tells the app of each key that goes down or up. */
static void hold(ty_pads *pads, int number, unsigned buttons, unsigned stick, ty_host *host) {
    struct ty_pad *pad = &pads->places[number];
    const unsigned before = pad->buttons | pad->stick, after = buttons | stick;
    pad->buttons = buttons;
    pad->stick = stick;
    for (int key = TY_KEY_PAD_UP; key <= TY_KEY_PAD_START; key++)
        if ((before ^ after) & bit_of(key))
            ty_host_input(
                host, (ty_input){.kind = after & bit_of(key) ? TY_INPUT_KEY_DOWN : TY_INPUT_KEY_UP,
                                 .key = key,
                                 .pad = number});
}

/* Only the stronger of the two directions counts: the games have no diagonals. */
static unsigned stick_direction(const struct ty_pad *pad) {
    const int x = SDL_GameControllerGetAxis(pad->controller, SDL_CONTROLLER_AXIS_LEFTX);
    const int y = SDL_GameControllerGetAxis(pad->controller, SDL_CONTROLLER_AXIS_LEFTY);
    const int pushes[] = {-y, y, -x, x}; /* in the order of the keys */
    int strongest = 0, strength = 0;
    for (int i = 0; i < TY_COUNT(pushes); i++) {
        const bool held = pad->stick == bit_of(TY_KEY_PAD_UP + i);
        const int push = pushes[i] + (held ? STICK_TAKES_HOLD - STICK_LETS_GO : 0);
        if (push > strength) {
            strongest = i;
            strength = push;
        }
    }
    return strength >= STICK_TAKES_HOLD ? bit_of(TY_KEY_PAD_UP + strongest) : 0;
}

static int place_of(const ty_pads *pads, const SDL_GameController *controller) {
    for (int i = 0; i < TY_MAX_PADS; i++)
        if (pads->places[i].controller == controller)
            return i;
    return -1;
}

static void plug_in(ty_pads *pads, int device) {
    const int place = place_of(pads, NULL);
    if (place < 0 || SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
        return;
    pads->places[place].controller = SDL_GameControllerOpen(device);
}

void ty_pads_handle(ty_pads *pads, const SDL_Event *event, ty_host *host) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(pads, event->cdevice.which);
        return;
    }
    if (event->type < SDL_CONTROLLERAXISMOTION || event->type > SDL_CONTROLLERDEVICEREMOVED)
        return;
    /* All of these events begin alike. */
    SDL_GameController *controller = SDL_GameControllerFromInstanceID(event->cdevice.which);
    const int number = controller ? place_of(pads, controller) : -1;
    if (number < 0)
        return;
    struct ty_pad *pad = &pads->places[number];
    if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        hold(pads, number, 0, 0, host);
        SDL_GameControllerClose(controller);
        pad->controller = NULL;
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        hold(pads, number, pad->buttons, stick_direction(pad), host);
    } else if (event->cbutton.button < TY_COUNT(button_keys) &&
               button_keys[event->cbutton.button]) {
        const unsigned bit = bit_of(button_keys[event->cbutton.button]);
        const bool down = event->type == SDL_CONTROLLERBUTTONDOWN;
        hold(pads, number, down ? pad->buttons | bit : pad->buttons & ~bit, pad->stick, host);
    }
}

void ty_pads_close(ty_pads *pads) {
    for (int i = 0; i < TY_MAX_PADS; i++)
        if (pads->places[i].controller)
            SDL_GameControllerClose(pads->places[i].controller);
    *pads = (ty_pads){0};
}
