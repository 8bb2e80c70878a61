/* Keys and the pointer: first to the top screen, then to its widgets. Held keys repeat here. */
#include <math.h>

#include "app/app_state.h"
#include "app/navigation/navigation.h"
#include "app/store/store.h"
#include "app/ui/frame.h"

enum { REPEAT_DELAY_MS = 210, REPEAT_MS = 105, QUICK_SUCCESSION_MS = 150, LONGEST_REPEAT_MS = 250 };
enum { REPEATS_BEFORE_HURRY = 12, HURRIED_STEP = 10 };
enum { DRAG_POINTS = 10, WHEEL_POINTS = 40 };
enum { KEY_FULLSCREEN = TY_KEY_F1 + 10 };

static const ty_region *focused_region(ty_app *app) {
    const ty_scene *scene = ty_app_regions(app);
    return ty_app_focus(app) ? ty_region_with(scene, ty_app_focus(app)) : NULL;
}

static bool field_has_focus(ty_app *app) {
    if (ty_app_focus(app) < TY_APP_IDS)
        return false;
    const ty_region *region = focused_region(app);
    return region && region->role == TY_ROLE_FIELD;
}

static void act_on_focus(ty_app *app, ty_gesture gesture) {
    const ty_region *region = focused_region(app);
    if (region && !region->disabled) {
        gesture.region = region->id;
        ty_app_perform(app, gesture);
    }
}

static bool edits_text(const ty_input *input) {
    const int key = input->key;
    if (input->control)
        return key == 'u' || key == 'v';
    return (key >= TY_KEY_SPACE && key < TY_KEY_UP) || key == TY_KEY_BACKSPACE ||
           key == TY_KEY_ENTER || (key >= TY_KEY_LEFT && key <= TY_KEY_END);
}

static void steer(ty_app *app, int direction) {
    const ty_region *region = focused_region(app);
    const bool adjusts =
        region && (region->role == TY_ROLE_CHOICE || region->role == TY_ROLE_SLIDER);
    if (adjusts && (direction == TY_LEFT || direction == TY_RIGHT)) {
        const int step = app->repeats > REPEATS_BEFORE_HURRY ? HURRIED_STEP : 1;
        act_on_focus(
            app, (ty_gesture){TY_GESTURE_ADJUST, .amount = direction == TY_LEFT ? -step : step});
    } else {
        ty_focus_move(app, ty_app_regions(app), direction, false);
    }
}

static bool use_shortcut(ty_app *app, const ty_input *input) {
    if (input->key == KEY_FULLSCREEN) {
        app->settings.fullscreen = !app->settings.fullscreen;
        ty_settings_changed(app);
    } else if (ty_key_shortcut(&app->settings.keys, input) == TY_SHORTCUT_MUTE) {
        app->settings.muted = !app->settings.muted;
        ty_settings_changed(app);
        ty_toast(app, TY_TOAST_NEWS, "Sound %s", app->settings.muted ? "off" : "on");
    } else if (input->control && input->key == 'q' && !app->platform.in_browser) {
        ty_app_try_to_quit(app);
    } else {
        return false;
    }
    return true;
}

static void key_to_widgets(ty_app *app, const ty_input *input) {
    const int key = input->key;
    if (ty_key_direction(key) >= 0) {
        steer(app, ty_key_direction(key));
    } else if (key == TY_KEY_TAB || key == TY_KEY_PAD_L || key == TY_KEY_PAD_R) {
        ty_focus_step(app, ty_app_regions(app), input->shift || key == TY_KEY_PAD_L ? -1 : 1);
    } else if (key == TY_KEY_PAGE_UP || key == TY_KEY_PAGE_DOWN) {
        ty_app_regions(app);
        ty_list_scroll(app, NULL, roundf(app->height / (key == TY_KEY_PAGE_UP ? -2.0F : 2.0F)));
    } else if (ty_key_confirms(key)) {
        act_on_focus(app, (ty_gesture){TY_GESTURE_PRESS, .by_pad = key == TY_KEY_PAD_A});
    } else if (key == TY_KEY_ESCAPE || key == TY_KEY_PAD_B) {
        ty_screen_back(ty_app_top(app));
    } else if (!use_shortcut(app, input)) {
        act_on_focus(app, (ty_gesture){TY_GESTURE_KEY, .input = input});
    }
}

static void press_key(ty_app *app, const ty_input *input) {
    const bool again =
        input->key == app->last_key && app->now_ms - app->last_key_ms < QUICK_SUCCESSION_MS;
    app->repeats = again ? app->repeats + 1 : 0;
    app->last_key = input->key;
    app->last_key_ms = app->active_ms = app->now_ms;
    app->using_pad = input->key >= TY_KEY_PAD_UP;
    app->has_used_pad |= app->using_pad;
    /* A phone's own keyboard has no arrows, so these come from real keys. */
    if (ty_key_direction(input->key) >= 0 && !field_has_focus(app))
        app->platform.touch = false;
    app->skip_text = false;
    app->pointer.hover = 0;
    if (edits_text(input) && field_has_focus(app))
        act_on_focus(app, (ty_gesture){TY_GESTURE_KEY, .input = input});
    else if (!ty_screen_offer(app, input) && ty_app_top(app))
        key_to_widgets(app, input);
    ty_app_redraw(app);
}

static bool is_ignored_repeat(ty_app *app, const ty_input *input) {
    const bool ignored = input->key == app->last_key && app->now_ms < app->ignore_last_key_until_ms;
    app->ignore_last_key_until_ms = ignored ? app->now_ms + LONGEST_REPEAT_MS : 0;
    return ignored;
}

static void release_key(ty_app *app, const ty_input *input) {
    int kept = 0;
    for (int i = 0; i < app->held_count; i++)
        if (app->held[i].input.key != input->key || app->held[i].input.pad != input->pad)
            app->held[kept++] = app->held[i];
    app->held_count = kept;
}

static void hold_key(ty_app *app, const ty_input *input) {
    release_key(app, input);
    if (app->platform.reports_key_up && app->held_count < TY_MAX_HELD &&
        ty_key_repeat_group(&app->settings.keys, input) >= 0)
        app->held[app->held_count++] = (ty_held_key){*input, .due_ms = -1};
}

/* Of the keys that one hand holds, only the latest repeats. */
static bool is_overridden(const ty_app *app, int index) {
    const ty_bindings *keys = &app->settings.keys;
    for (int later = index + 1; later < app->held_count; later++)
        if (ty_key_repeat_group(keys, &app->held[later].input) ==
            ty_key_repeat_group(keys, &app->held[index].input))
            return true;
    return false;
}

void ty_app_repeat_keys(ty_app *app) {
    for (int i = 0; i < app->held_count; i++) {
        /* Counted from after the press was dealt with, or a slow disk would make a tap two steps.
         */
        if (app->held[i].due_ms < 0)
            app->held[i].due_ms = app->now_ms + REPEAT_DELAY_MS;
        if (is_overridden(app, i))
            continue;
        const ty_held_key held = app->held[i];
        const bool due = app->now_ms >= held.due_ms;
        if (due)
            app->held[i].due_ms = fmax(held.due_ms + REPEAT_MS, app->now_ms + REPEAT_MS / 2.0);
        ty_app_wake_at(app, app->held[i].due_ms);
        if (due) {
            app->repeating = true;
            press_key(app, &held.input);
            app->repeating = false;
        }
    }
}

static const ty_region *pointed_region(ty_app *app) {
    return ty_region_at(ty_app_regions(app), app->pointer.x, app->pointer.y);
}

static void drag_slider(ty_app *app) {
    const ty_region *region = ty_region_with(ty_app_regions(app), app->pointer.pressed);
    if (region && region->role == TY_ROLE_SLIDER)
        ty_app_perform(app, (ty_gesture){TY_GESTURE_DRAG, region->id, .by_pointer = true,
                                         .x = app->pointer.x});
}

static void move_pointer(ty_app *app) {
    ty_pointer *pointer = &app->pointer;
    const float dragged = pointer->from_y - pointer->y;
    if (pointer->list && fabsf(dragged) >= (app->platform.in_cells ? 1 : DRAG_POINTS)) {
        pointer->scrolling = true;
        pointer->pressed = 0;
    }
    if (pointer->list && pointer->scrolling)
        ty_list_scroll(app, pointer->list, pointer->from_offset + dragged - pointer->list->offset);
    else if (pointer->pressed)
        drag_slider(app);
    const ty_region *region = pointed_region(app);
    const int hover = pointer->scrolling ? 0 : ty_region_id_at(region, pointer->x, pointer->y);
    if (hover != pointer->hover) {
        pointer->hover = hover;
        ty_app_redraw(app);
    }
}

static void lower_pointer(ty_app *app) {
    ty_pointer *pointer = &app->pointer;
    const ty_region *region = pointed_region(app);
    pointer->pressed = region && !region->disabled ? region->id : 0;
    pointer->list = ty_list_at(app, pointer->x, pointer->y);
    pointer->scrolling = false;
    pointer->from_y = pointer->y;
    pointer->from_offset = pointer->list ? pointer->list->offset : 0;
    drag_slider(app);
    ty_app_redraw(app);
}

static void press_region(ty_app *app, const ty_region *region, bool by_pointer) {
    const ty_gesture gesture = {TY_GESTURE_PRESS, region->id, by_pointer, .x = app->pointer.x};
    const bool keeps_keys = ty_app_top(app)->kind->free_focus && region->role != TY_ROLE_FIELD;
    if (region->disabled)
        return;
    if (region->role != TY_ROLE_SPOT && (region->id < TY_APP_IDS || !keeps_keys))
        ty_focus_set(app, region->id);
    else if (ty_app_focus(app) >= TY_APP_IDS && keeps_keys)
        ty_focus_set(app, 0);
    ty_app_perform(app, gesture);
}

static void lift_pointer(ty_app *app, int finger) {
    const int pressed = app->pointer.pressed;
    const ty_region *region = pointed_region(app);
    app->pointer = (ty_pointer){
        .x = app->pointer.x, .y = app->pointer.y, .hover = finger ? 0 : app->pointer.hover};
    if (region && region->id == pressed)
        press_region(app, region, true);
    ty_app_redraw(app);
}

static void use_pointer(ty_app *app, const ty_input *input) {
    app->active_ms = app->now_ms;
    if (input->kind == TY_INPUT_POINTER_DOWN) {
        app->pointer.down = true;
        app->pointer.finger = input->finger;
        app->using_pad = false;
    }
    if (input->kind != TY_INPUT_WHEEL) {
        app->pointer.x = input->x;
        app->pointer.y = input->y;
    }
    if (ty_screen_offer(app, input) || input->secondary) {
        if (input->kind == TY_INPUT_POINTER_UP)
            app->pointer = (ty_pointer){.x = input->x, .y = input->y};
    } else if (input->kind == TY_INPUT_POINTER_MOVE) {
        move_pointer(app);
    } else if (input->kind == TY_INPUT_POINTER_DOWN) {
        lower_pointer(app);
    } else if (input->kind == TY_INPUT_POINTER_UP) {
        lift_pointer(app, input->finger);
    } else {
        ty_app_regions(app);
        ty_list_scroll(app, ty_list_at(app, app->pointer.x, app->pointer.y),
                       app->platform.in_cells ? roundf(input->y) : input->y * WHEEL_POINTS);
    }
}

/* Widgets follow one finger at a time. A game's controls may take any number. */
static void use_any_pointer(ty_app *app, const ty_input *input) {
    const ty_pointer *pointer = &app->pointer;
    const bool lands = input->kind == TY_INPUT_POINTER_DOWN;
    const bool is_first =
        pointer->down ? input->finger == pointer->finger : lands || !input->finger;
    /* A thumb that rests on a game's controls leaves the widgets to the other hand. */
    const bool widgets_are_free = ty_app_top(app)->multi_touch && !pointer->pressed;
    if (is_first || (lands && (widgets_are_free || !pointer->finger)))
        use_pointer(app, input);
    else if (ty_app_top(app)->multi_touch)
        ty_screen_offer(app, input);
    /* The layout changes on lifting, so that nothing moves from under a finger. */
    if (input->kind == TY_INPUT_POINTER_UP && app->platform.touch != (input->finger != 0)) {
        app->platform.touch = input->finger != 0;
        ty_app_redraw(app);
    }
}

static void use_reader(ty_app *app, const ty_input *input) {
    const ty_region *region = ty_region_with(ty_app_regions(app), input->id);
    if (!region || region->role == TY_ROLE_STATUS)
        return;
    if (input->kind == TY_INPUT_ACTIVATE)
        press_region(app, region, false);
    else if (region->role != TY_ROLE_SPOT)
        ty_focus_set(app, region->id);
}

static void type_text(ty_app *app, const ty_input *input) {
    const bool skipped = app->skip_text && input->data.length == 1;
    app->skip_text = false;
    if (skipped)
        return;
    if (field_has_focus(app))
        act_on_focus(app, (ty_gesture){TY_GESTURE_TEXT, .input = input});
    else
        ty_screen_offer(app, input);
}

void ty_app_take_input(ty_app *app, const ty_input *input) {
    switch (input->kind) {
    case TY_INPUT_KEY_DOWN:
        if (is_ignored_repeat(app, input))
            break;
        hold_key(app, input);
        press_key(app, input);
        break;
    case TY_INPUT_KEY_UP:
        release_key(app, input);
        ty_screen_offer(app, input);
        break;
    case TY_INPUT_TEXT:
        type_text(app, input);
        break;
    case TY_INPUT_FOCUS:
    case TY_INPUT_ACTIVATE:
        use_reader(app, input);
        break;
    case TY_INPUT_BLUR:
        app->held_count = 0;
        app->pointer.down = false;
        ty_screen_offer(app, input);
        break;
    case TY_INPUT_OPEN:
        if (input->status == TY_ANSWER_MISSING)
            ty_toast(app, TY_TOAST_PROBLEM, "Can't open that file: it isn't there");
        else if (input->status == TY_ANSWER_FAILED)
            ty_toast(app, TY_TOAST_PROBLEM, "Can't open %.*s", TY_ANSWER_TEXT(input));
        else
            ty_open_file(app, input->name ? input->name : "", input->data);
        break;
    default:
        use_any_pointer(app, input);
        break;
    }
}
