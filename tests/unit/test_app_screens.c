/* Every screen of the app: how it is laid out, how it is reached, and that it rests. */
#include <ctype.h>

#include "app/app_state.h"
#include "platform/picture/picture.h"
#include "support/testing.h"
#include "support/tour.h"
#include "tileyard/registry.h"

enum { MOST_LINES = 1024 };

typedef struct line {
    ty_box ink;
    const char *text;
} line;

static bool overlap(ty_box a, ty_box b, float slack) {
    const ty_box shared = ty_overlap(a, b);
    return shared.width > slack && shared.height > slack;
}

static bool is_within(ty_box inner, ty_box outer) {
    return inner.x >= outer.x - 1 && inner.y >= outer.y - 1 &&
           inner.x + inner.width <= outer.x + outer.width + 1 &&
           inner.y + inner.height <= outer.y + outer.height + 1;
}

static ty_box ink_of(const ty_scene *scene, const ty_shape *shape) {
    const ty_font font = {shape->size, .bold = shape->bold};
    const float width = ty_text_width(scene, font, ty_scene_string(scene, shape->text));
    const float share = shape->align == TY_ALIGN_LEFT     ? 0
                        : shape->align == TY_ALIGN_CENTRE ? 0.5F
                                                          : 1;
    return (ty_box){shape->box.x + (shape->box.width - width) * share,
                    shape->box.y + (shape->box.height - shape->size) / 2, width, shape->size};
}

/* An overlay starts with a veil over the whole scene. */
static int start_of_top_layer(const ty_scene *scene) {
    int start = 0;
    for (int i = 0; i < scene->shape_count; i++)
        if (scene->shapes[i].kind == TY_SHAPE_RECT && scene->shapes[i].box.width == scene->width &&
            scene->shapes[i].box.height == scene->height)
            start = i;
    return start;
}

/* On a board, badges and labels may pass over each other; those are the views' to test. */
static bool shows_a_board(const ty_fake *fake) {
    return strcmp(ty_fake_screen(fake), "play") == 0 || strcmp(ty_fake_screen(fake), "viewer") == 0;
}

static void check_text(const ty_fake *fake, const char *stop) {
    static line lines[MOST_LINES];
    const ty_scene *scene = fake->scene;
    const ty_box whole = {0, 0, scene->width, scene->height};
    ty_box clip = whole;
    int count = 0;
    for (int i = start_of_top_layer(scene); i < scene->shape_count && count < MOST_LINES; i++) {
        const ty_shape *shape = &scene->shapes[i];
        if (shape->kind == TY_SHAPE_CLIP)
            clip = shape->box.width > 0 ? shape->box : whole;
        if (shape->kind != TY_SHAPE_TEXT)
            continue;
        const line next = {ink_of(scene, shape), ty_scene_string(scene, shape->text)};
        if (!is_within(next.ink, shape->box) || !is_within(ty_overlap(next.ink, clip), whole))
            fail_msg("%s: \"%s\" leaves its box", stop, next.text);
        if (shows_a_board(fake))
            continue;
        if (strstr(next.text, "…") && !ty_fake_find(fake, next.text))
            fail_msg("%s: \"%s\" is cut short", stop, next.text);
        lines[count] = (line){ty_overlap(next.ink, clip), next.text};
        for (int j = 0; j < count; j++)
            if (overlap(lines[j].ink, lines[count].ink, 1))
                fail_msg("%s: \"%s\" runs into \"%s\"", stop, next.text, lines[j].text);
        count++;
    }
}

static void check_widgets(const ty_scene *scene, const char *stop) {
    const ty_box whole = {0, 0, scene->width, scene->height};
    for (int i = 0; i < scene->region_count; i++) {
        const ty_region *region = &scene->regions[i];
        const char *label = ty_scene_string(scene, region->label);
        if (region->id < TY_APP_IDS || region->role == TY_ROLE_STATUS)
            continue;
        if (!*label || !is_within(region->box, whole))
            fail_msg("%s: \"%s\" has no label or is off the screen", stop, label);
        for (const ty_region *other = scene->regions; other < region; other++)
            if (other->id == region->id ||
                (other->id > TY_APP_IDS && other->role != TY_ROLE_STATUS &&
                 overlap(other->box, region->box, 0.5F)))
                fail_msg("%s: \"%s\" clashes with \"%s\"", stop, label,
                         ty_scene_string(scene, other->label));
    }
}

/* Seats' names such as "red1", a file's keys such as "gun_range", and flags such as "--set". */
static void check_words(const char *text, const char *stop) {
    bool is_jargon = false;
    for (const char *at = text; *at; at++)
        is_jargon |=
            (islower((unsigned char)at[0]) && at[1] == '_' && islower((unsigned char)at[2])) ||
            (strncmp(at, " --", 3) == 0 && strspn(at + 3, "abcdefghijklmnopqrstuvwxyz") > 2);
    static const char *const seats[] = {"red1", "red2", "blue1", "plumber1", "saboteur1"};
    for (int i = 0; i < TY_COUNT(seats); i++)
        is_jargon |= strstr(text, seats[i]) != NULL;
    if (is_jargon)
        fail_msg("%s: \"%s\" is not in a player's words", stop, text);
}

static void check_all_words(const ty_scene *scene, const char *stop) {
    for (int i = 0; i < scene->region_count; i++)
        check_words(ty_scene_string(scene, scene->regions[i].label), stop);
    for (int i = 0; i < scene->shape_count; i++)
        if (scene->shapes[i].kind == TY_SHAPE_TEXT)
            check_words(ty_scene_string(scene, scene->shapes[i].text), stop);
    ty_text cells = {0};
    for (int i = 0; scene->in_cells && i < (int)(scene->width * scene->height); i++)
        ty_text_add_char(&cells, scene->cells[i].glyph > ' ' && scene->cells[i].glyph <= '~'
                                     ? (char)scene->cells[i].glyph
                                     : ' ');
    check_words(ty_text_string(&cells), stop);
    ty_text_free(&cells);
}

static void check_layout(ty_fake *fake, const char *stop) {
    /* A toast lies over the screen on purpose. */
    while (ty_region_with(fake->scene, TY_APP_IDS))
        ty_fake_wait(fake, 1000);
    check_widgets(fake->scene, stop);
    check_all_words(fake->scene, stop);
    if (!fake->scene->in_cells)
        check_text(fake, stop);
    for (int i = 0; fake->config.ascii && i < (int)(fake->width * fake->height); i++)
        assert_in_range(fake->scene->cells[i].glyph, ' ', '~');
}

static void tour_window(int width, int height, bool touch) {
    ty_picture *font = ty_picture_new(1, 1, NULL);
    assert_non_null(font);
    ty_fake *fake = ty_fake_new(width, height);
    fake->config.measure = ty_picture_measure;
    fake->config.measure_context = font;
    fake->config.touch = fake->config.in_browser = touch;
    ty_tour(fake, check_layout);
    ty_fake_free(fake);
    ty_picture_free(font);
}

TEST(no_text_leaves_its_box_in_a_small_window) { tour_window(800, 600, false); }
TEST(no_text_leaves_its_box_in_a_large_window) { tour_window(1920, 1080, false); }
TEST(no_text_leaves_its_box_in_a_square_window) { tour_window(600, 600, false); }
TEST(no_text_leaves_its_box_on_a_phone) { tour_window(390, 750, true); }

/* Searches all that the cross can lead to from where the focus starts. */
static void check_reach(ty_fake *fake, const char *stop) {
    enum { MOST_WIDGETS = 96 };
    int reached[MOST_WIDGETS] = {ty_app_focus(fake->app)}, count = 1;
    check_layout(fake, stop);
    if (ty_app_top(fake->app)->kind->free_focus) /* the cross steers something else there */
        return;
    for (int i = 0; i < count; i++) {
        for (int key = TY_KEY_PAD_UP; key <= TY_KEY_PAD_RIGHT; key++) {
            const ty_role role = ty_region_with(fake->scene, reached[i])->role;
            if (key >= TY_KEY_PAD_LEFT && (role == TY_ROLE_CHOICE || role == TY_ROLE_SLIDER))
                continue;
            ty_fake_input(fake, (ty_input){TY_INPUT_FOCUS, .id = reached[i]});
            /* Text beyond a list's last widget scrolls by before the focus leaves. */
            for (int press = 0; press < 3 && ty_app_focus(fake->app) == reached[i]; press++)
                ty_fake_input(fake, (ty_input){TY_INPUT_KEY_DOWN, key});
            int known = 0;
            while (known < count && reached[known] != ty_app_focus(fake->app))
                known++;
            if (known == count && count < MOST_WIDGETS)
                reached[count++] = ty_app_focus(fake->app);
        }
    }
    int widgets = 0;
    for (int i = 0; i < fake->scene->region_count; i++) {
        const ty_region *region = &fake->scene->regions[i];
        widgets += region->role < TY_ROLE_SPOT && !region->disabled;
    }
    if (count != widgets)
        fail_msg("%s: the cross reaches %d of %d widgets", stop, count, widgets);
    ty_fake_input(fake, (ty_input){TY_INPUT_FOCUS, .id = reached[0]});
}

TEST(a_gamepad_reaches_every_widget_in_a_terminal) {
    ty_fake *fake = ty_fake_new(80, 24);
    fake->config.ascii = true;
    ty_tour(fake, check_reach);
    ty_fake_free(fake);
}

WINDOW_TEST(a_gamepad_reaches_every_widget_in_a_window) {
    fake->config.reports_key_up = false;
    ty_tour(fake, check_reach);
}

TEST(a_small_terminal_works_and_a_tiny_one_says_so) {
    ty_fake *fake = ty_fake_new(44, 14);
    ty_tour(fake, check_layout);
    ty_text text = {0};
    ty_cells_write(ty_app_draw(fake->app, 20, 6, fake->now_ms), &text);
    assert_non_null(strstr(ty_text_string(&text), "Too small"));
    ty_text_free(&text);
    ty_fake_free(fake);
}

WINDOW_TEST(options_that_clash_are_named_by_their_titles) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Capture");
    ty_fake_click(fake, "Set up");
    ty_fake_focus(fake, "Longest wait for food");
    ty_fake_keys(fake, "<<<<<<<<<<<");
    ty_fake_click(fake, "Start");
    ty_fake_expect(fake, "must be at least \"Shortest wait for food\"");
    check_all_words(fake->scene, "the notice");
}

WINDOW_TEST(a_screen_left_alone_stops_asking_to_wake) {
    ty_fake_start(fake);
    ty_fake_wait(fake, 2000);
    assert_true(fake->frames > 10); /* the miniatures are live */
    ty_fake_wait(fake, 10000);
    assert_true(ty_app_wake_time(fake->app) < 0);
    for (int i = 0; ty_game_at(i); i++) {
        ty_fake_play(fake, ty_game_at(i)->name, NULL);
        if (ty_game_at(i)->simultaneous)
            ty_fake_key(fake, TY_KEY_ESCAPE);
        ty_fake_wait(fake, 4000);
        assert_true(ty_app_wake_time(fake->app) < 0);
    }
}

static int count_sprites(const ty_scene *scene) {
    int count = 0;
    for (int i = 0; i < scene->shape_count; i++)
        count += scene->shapes[i].kind == TY_SHAPE_SPRITE;
    return count;
}

TEST(the_first_frame_of_the_menu_needs_few_pictures) {
    ty_app *app = ty_app_new(&(ty_app_config){0}, NULL);
    ty_app_advance(app, 0);
    assert_in_range(count_sprites(ty_app_draw(app, 800, 600, 0)), 1, 8);
    ty_app_advance(app, 1);
    assert_true(count_sprites(ty_app_draw(app, 800, 600, 1)) > 100);
    ty_app_free(app);
}

WINDOW_TEST(a_long_list_scrolls_by_wheel_drag_and_focus) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Settings");
    ty_fake_click(fake, "Keys");
    assert_true(ty_fake_find(fake, "Reset all")->box.height == 0);
    ty_fake_input(fake, (ty_input){TY_INPUT_WHEEL, .y = 50});
    assert_true(ty_fake_find(fake, "Reset all")->box.height > 0);
    const ty_box from = ty_fake_find(fake, "Undo: U")->box;
    ty_fake_input(fake, (ty_input){TY_INPUT_POINTER_DOWN, .x = from.x + 5, .y = from.y + 5});
    ty_fake_input(fake, (ty_input){TY_INPUT_POINTER_MOVE, .x = from.x + 5, .y = from.y + 205});
    ty_fake_input(fake, (ty_input){TY_INPUT_POINTER_UP, .x = from.x + 5, .y = from.y + 205});
    assert_true(ty_fake_find(fake, "Reset all")->box.height == 0);
    assert_false(ty_fake_find(fake, "Undo: U")->selected); /* a drag is not a press */
    ty_fake_focus(fake, "Reset all");
    assert_true(ty_fake_find(fake, "Reset all")->box.height > 0);
}

WINDOW_TEST(a_field_edits_whole_characters_at_its_caret) {
    ty_fake_start(fake);
    ty_fake_click(fake, "Open file");
    ty_fake_type(fake, "caf\xc3\xa9\n\xff!");
    ty_fake_keys(fake, "<\bm");
    assert_string_equal(ty_fake_focused(fake), "Text: cafm!");
    ty_fake_key(fake, TY_KEY_PAD_A);
    ty_fake_key(fake, TY_KEY_PAD_RIGHT);
    ty_fake_key(fake, TY_KEY_PAD_A);
    ty_fake_key(fake, TY_KEY_PAD_B);
    assert_string_equal(ty_fake_focused(fake), "Text: cafm!2");
    assert_int_equal(fake->requests[TY_REQUEST_WRITE], 0); /* the m didn't mute */
}

static ty_input random_input(const ty_fake *fake, ty_rng *rng) {
    static const char letters[] = "wasdeqfcuyrhgpm?.,+-19 \r\r\r\x1b\t\b";
    const ty_region *region =
        fake->scene->region_count
            ? &fake->scene->regions[ty_rng_below(rng, fake->scene->region_count)]
            : &(ty_region){0};
    const int roll = ty_rng_below(rng, 100);
    ty_input input = {.x = (float)ty_rng_between(rng, -2, (int)fake->width),
                      .y = (float)ty_rng_between(rng, -2, (int)fake->height),
                      .id = region->id,
                      .pad = ty_rng_below(rng, 3),
                      .shift = ty_rng_percent(rng, 5),
                      .control = ty_rng_percent(rng, 2),
                      .data = ty_span_of("7\xc3\xa9")};
    input.key = roll < 20   ? letters[ty_rng_below(rng, (int)sizeof letters - 1)]
                : roll < 35 ? ty_rng_between(rng, TY_KEY_UP, TY_KEY_F1)
                            : ty_rng_between(rng, TY_KEY_PAD_UP, TY_KEY_PAD_START);
    input.kind = roll < 45   ? TY_INPUT_KEY_DOWN
                 : roll < 70 ? TY_INPUT_ACTIVATE
                             : (ty_input_kind)ty_rng_between(rng, TY_INPUT_KEY_UP, TY_INPUT_REDRAW);
    return input;
}

TEST(random_input_breaks_nothing) {
    static const ty_point sizes[] = {{800, 600}, {80, 24}, {390, 750}, {31, 11}, {210, 90}};
    const char *more = getenv("TILEYARD_RANDOM_RUNS");
    int64_t runs = 10;
    ty_span_to_int(ty_span_of(more ? more : ""), &runs);
    for (int run = 0; run < runs; run++) {
        ty_rng rng = ty_rng_seeded((uint64_t)run);
        ty_fake *fake = ty_fake_new(sizes[run % TY_COUNT(sizes)].x, sizes[run % TY_COUNT(sizes)].y);
        ty_fake_start(fake);
        for (int i = 0; i < 500; i++) {
            fake->disk_full = ty_rng_percent(&rng, 5);
            ty_fake_input(fake, random_input(fake, &rng));
            if (ty_rng_percent(&rng, 10))
                ty_fake_wait(fake, ty_rng_below(&rng, 400));
            if (!*ty_fake_screen(fake) || ty_rng_below(&rng, 300) == 0)
                ty_fake_start(fake);
        }
        /* Whatever happened, all that was saved can be read again. */
        ty_fake_start(fake);
        assert_null(ty_fake_read(fake, "aside:"));
        ty_fake_free(fake);
    }
}
