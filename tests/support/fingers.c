#include "support/fingers.h"

#include "support/testing.h"
#include "tileyard/easel.h"

enum { PAUSE_MS = 400 };

static const ty_region *region_named(const ty_fake *fake, const char *label) {
    for (int i = 0; i < fake->scene->region_count; i++)
        if (strcmp(ty_scene_string(fake->scene, fake->scene->regions[i].label), label) == 0)
            return &fake->scene->regions[i];
    ty_fake_expect(fake, label);
    fail_msg("no label is exactly \"%s\"", label);
    return &fake->scene->regions[0];
}

ty_spot ty_fake_spot(const ty_fake *fake, const char *label, float across, float down) {
    return ty_middle(ty_part(region_named(fake, label)->box, across, down, 0, 0));
}

ty_spot ty_fake_middle(const ty_fake *fake, const char *label) {
    return ty_fake_spot(fake, label, 0.5F, 0.5F);
}

ty_spot ty_fake_square(const ty_fake *fake, int x, int y) {
    const ty_region *board = region_named(fake, "Board");
    const float side = board->whole.width / (float)board->columns;
    return (ty_spot){board->whole.x + ((float)x + 0.5F) * side,
                     board->whole.y + ((float)y + 0.5F) * side};
}

bool ty_fake_shows(const ty_fake *fake, const char *words) {
    ty_text all = {0};
    for (int i = 0; i < fake->scene->shape_count; i++)
        if (fake->scene->shapes[i].kind == TY_SHAPE_TEXT)
            ty_text_printf(&all, "%s ", ty_scene_string(fake->scene, fake->scene->shapes[i].text));
    const bool found = strstr(ty_text_string(&all), words) != NULL;
    ty_text_free(&all);
    return found;
}

void ty_finger_down(ty_fake *fake, int finger, ty_spot at) {
    ty_fake_input(fake, (ty_input){TY_INPUT_POINTER_DOWN, .x = at.x, .y = at.y, .finger = finger});
}

void ty_finger_move(ty_fake *fake, int finger, ty_spot at) {
    ty_fake_input(fake, (ty_input){TY_INPUT_POINTER_MOVE, .x = at.x, .y = at.y, .finger = finger});
}

void ty_finger_up(ty_fake *fake, int finger, ty_spot at) {
    ty_fake_input(fake, (ty_input){TY_INPUT_POINTER_UP, .x = at.x, .y = at.y, .finger = finger});
}

void ty_finger_tap(ty_fake *fake, ty_spot at) {
    ty_finger_down(fake, 1, at);
    ty_finger_up(fake, 1, at);
    ty_fake_wait(fake, PAUSE_MS);
}

void ty_finger_drag(ty_fake *fake, ty_spot from, ty_spot to) {
    ty_finger_down(fake, 1, from);
    ty_finger_move(fake, 1, ty_between(from, to, 0.5F));
    ty_finger_move(fake, 1, to);
    ty_finger_up(fake, 1, to);
    ty_fake_wait(fake, PAUSE_MS);
}
