/* Scenes: fitted text, clips, regions, cells and the themes. */
#include <math.h>
#include <string.h>

#include "support/testing.h"
#include "tileyard/scene.h"

static const ty_font FONT = {20, 0xffffffffU};

/* Every character is half its size wide. */
static float monospace(void *context, const char *text, float size, bool bold) {
    (void)context, (void)bold;
    float width = 0;
    for (const char *end = text + strlen(text); text < end; ty_utf8_next(&text, end))
        width += size / 2;
    return width;
}

static int new_scene(void **state) {
    ty_scene *scene = calloc(1, sizeof *scene);
    if (!scene)
        return -1;
    scene->measure = monospace;
    ty_scene_begin(scene, 800, 600);
    *state = scene;
    return 0;
}

static int free_scene(void **state) {
    ty_scene_free(*state);
    free(*state);
    return 0;
}

static const char *line(const ty_scene *scene, int index) {
    assert_in_range(index, 0, scene->shape_count - 1);
    return ty_scene_string(scene, scene->shapes[index].text);
}

static void assert_cells(const ty_scene *scene, const char *expected) {
    ty_text text = {0};
    ty_cells_write(scene, &text);
    assert_string_equal(ty_text_string(&text), expected);
    ty_text_free(&text);
}

#define SCENE_TEST(name) TEST_WITH(name, ty_scene *scene, new_scene, free_scene)

SCENE_TEST(text_shrinks_a_little_and_is_then_cut) {
    ty_draw_text(scene, (ty_box){0, 0, 100, 30}, FONT, "0123456789");
    ty_draw_text(scene, (ty_box){0, 0, 90, 30}, FONT, "0123456789");
    ty_draw_text(scene, (ty_box){0, 0, 50, 30}, FONT, "éééééééééé");
    assert_true(scene->shapes[0].size == 20);
    assert_true(scene->shapes[1].size == 18);
    assert_string_equal(line(scene, 1), "0123456789");
    assert_true(scene->shapes[2].size == 16);
    assert_string_equal(line(scene, 2), "ééééé…");
}

SCENE_TEST(text_of_any_length_stays_in_any_box) {
    ty_rng rng = ty_rng_seeded(1);
    static const char *const pieces[] = {"a", "word ", "é", "漢", "\n", "  ", "\xff", "\x1b[2J"};
    int checked = 0;
    for (int round = 0; round < 400; round++) {
        ty_text text = {0};
        for (int i = ty_rng_below(&rng, round % 50 ? 40 : 900); i > 0; i--)
            ty_text_add(&text, pieces[ty_rng_below(&rng, TY_COUNT(pieces))]);
        const ty_box box = {5, 5, (float)ty_rng_below(&rng, 300), (float)ty_rng_below(&rng, 120)};
        ty_scene_begin(scene, 800, 600);
        ty_draw_text(scene, box, FONT, ty_text_string(&text));
        ty_draw_paragraph(scene, box, FONT, ty_text_string(&text));
        for (int i = 0; i < scene->shape_count; i++, checked++) {
            const ty_shape *shape = &scene->shapes[i];
            assert_true(monospace(NULL, line(scene, i), shape->size, false) <= box.width);
            assert_true(shape->size <= shape->box.height);
            assert_true(shape->box.y + shape->box.height <= box.y + box.height + 0.5F);
            assert_null(strpbrk(line(scene, i), "\n\x1b\xff"));
        }
        ty_text_free(&text);
    }
    assert_true(checked > 400);
}

SCENE_TEST(paragraphs_break_at_spaces_and_line_ends) {
    const char *text = "one two three\n\nunbreakable";
    const float height = ty_draw_paragraph(scene, (ty_box){0, 0, 80, 500}, FONT, text);
    assert_int_equal(scene->shape_count, 4);
    assert_string_equal(line(scene, 0), "one two");
    assert_string_equal(line(scene, 1), "three");
    assert_string_equal(line(scene, 2), "unbreaka");
    assert_string_equal(line(scene, 3), "ble");
    assert_float_equal(height, 5 * scene->shapes[0].box.height, 0.01);
    assert_float_equal(height, ty_paragraph_height(scene, 80, FONT, text), 0.01);
}

SCENE_TEST(a_paragraph_that_overflows_says_so) {
    const float height = ty_draw_paragraph(scene, (ty_box){0, 0, 80, 30}, FONT, "one two three");
    assert_int_equal(scene->shape_count, 1);
    assert_string_equal(line(scene, 0), "one tw…");
    assert_true(height > 30);
}

SCENE_TEST(an_inner_clip_never_widens_the_outer_one) {
    ty_draw_clip(scene, (ty_box){10, 10, 100, 100});
    const ty_box outer = ty_narrow_clip(scene, (ty_box){50, 0, 500, 500});
    assert_true(scene->clip.x == 50 && scene->clip.y == 10 && scene->clip.width == 60);
    ty_narrow_clip(scene, (ty_box){400, 400, 10, 10});
    assert_true(scene->clip.width > 0 && scene->clip.x + scene->clip.width <= 0);
    ty_draw_clip(scene, outer);
    assert_true(scene->clip.x == 10 && scene->clip.width == 100);
}

SCENE_TEST(the_topmost_clickable_region_is_hit) {
    ty_add_region(scene, (ty_region){{0, 0, 100, 100}, 1}, "under");
    ty_add_region(scene, (ty_region){{50, 50, 100, 100}, 2}, "over");
    ty_add_region(scene, (ty_region){{0, 0, 800, 600}, 3, TY_ROLE_STATUS}, NULL);
    assert_int_equal(ty_region_at(scene, 10, 10)->id, 1);
    assert_int_equal(ty_region_at(scene, 60, 60)->id, 2);
    assert_null(ty_region_at(scene, 150, 60));
    assert_string_equal(ty_scene_string(scene, ty_region_with(scene, 2)->label), "over");
    assert_string_equal(ty_scene_string(scene, ty_region_with(scene, 3)->label), "");
    assert_null(ty_region_with(scene, 4));
}

SCENE_TEST(every_sprite_is_found_by_its_name) {
    assert_true(ty_sprite_count() > 0);
    for (int i = 0; i < ty_sprite_count(); i++) {
        char name[128];
        const char *file = ty_sprite_name(i);
        ty_span_copy((ty_span){file, strlen(file) - strlen(".svg")}, name, sizeof name);
        const ty_shape *shape = ty_draw_sprite(scene, name, (ty_box){0, 0, 8, 8});
        assert_non_null(shape);
        assert_int_equal(shape->sprite, i);
        assert_non_null(strstr(ty_sprite_svg(i).data, "<svg"));
    }
    assert_false(scene->lacks_sprite);
    assert_null(ty_draw_sprite(scene, "ui/tic", (ty_box){0, 0, 8, 8}));
    assert_true(scene->lacks_sprite);
    assert_int_equal(ty_sprite_svg(ty_sprite_count()).length, 0);
}

SCENE_TEST(wide_characters_take_two_cells_and_are_never_halved) {
    const ty_pen pen = {0};
    ty_scene_begin_cells(scene, 5, 3, false);
    assert_int_equal(ty_cells_print(scene, 0, 0, 5, pen, "漢字漢"), 4);
    ty_cells_print(scene, 0, 1, 5, pen, "漢字");
    ty_cells_put(scene, 1, 1, 'x', 'x', pen);
    ty_cells_put(scene, 2, 1, 'y', 'y', pen);
    ty_cells_print(scene, 0, 2, 9, pen,
                   "e\xcc\x81"
                   "abc漢");
    assert_cells(scene, "漢字\n xy\neabc\n");
}

SCENE_TEST(an_ascii_terminal_gets_the_nearest_characters) {
    ty_scene_begin_cells(scene, 20, 1, true);
    const int used = ty_cells_print(scene, 0, 0, 20, (ty_pen){0}, "Élan ‘→’ 漢");
    ty_cells_put(scene, used, 0, 0x2588, '#', (ty_pen){0});
    assert_cells(scene, "Elan '>' ?#\n");
}

SCENE_TEST(control_characters_never_reach_a_terminal) {
    ty_scene_begin_cells(scene, 20, 1, false);
    ty_cells_print(scene, -1, 0, 20, (ty_pen){0}, "-\x1b[2J\xc2\x9b\a\xe2\x80\xae.");
    assert_cells(scene, "?[2J??.\n");
}

SCENE_TEST(wrapped_cells_count_the_rows_that_do_not_fit) {
    ty_scene_begin_cells(scene, 10, 3, false);
    assert_int_equal(ty_cells_wrap(scene, (ty_box){1, 0, 7, 2}, (ty_pen){0}, "one two three four"),
                     3);
    assert_cells(scene, " one two\n three\n\n");
}

/* Relative luminance and contrast, as the Web Content Accessibility Guidelines define them. */
static double luminance(ty_colour colour) {
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int i = 0; i < TY_COUNT(weights); i++) {
        const double value = ((colour >> (24 - 8 * i)) & 0xffU) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static double contrast(ty_colour light, ty_colour dark) {
    return (luminance(light) + 0.05) / (luminance(dark) + 0.05);
}

TEST(every_ink_is_legible_on_every_paper) {
    for (int high = 0; high < 2; high++) {
        const ty_theme *theme = ty_theme_for(high);
        const double least = high ? 7 : 4.5;
        const ty_colour papers[] = {theme->backdrop, theme->panel, theme->raised};
        const ty_colour inks[] = {theme->text,    theme->muted,  theme->accent,   theme->good,
                                  theme->warning, theme->danger, theme->teams[0], theme->teams[1]};
        for (int paper = 0; paper < TY_COUNT(papers); paper++)
            for (int ink = 0; ink < TY_COUNT(inks); ink++)
                assert_true(contrast(inks[ink], papers[paper]) >= least);
        assert_true(contrast(theme->accent, theme->on_accent) >= least);
    }
}
