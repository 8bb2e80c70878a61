/* The SDL painter, judged by the pixels that it leaves. */
#include <math.h>
#include <stdlib.h>

#include "platform/picture/image_cache.h"
#include "platform/picture/painter.h"
#include "platform/picture/picture.h"
#include "platform/picture/rasterise.h"
#include "support/testing.h"
#include "tileyard/registry.h"
#include "tileyard/view.h"

enum { SIDE = 240 };
static const ty_colour BLACK = 0x000000ff, WHITE = 0xffffffff, HALF_WHITE = 0xffffff80;

typedef struct easel {
    ty_picture *picture;
    ty_scene scene;
} easel;

static int set_up(void **state) {
    easel *e = test_calloc(1, sizeof *e);
    e->picture = ty_picture_new(SIDE, SIDE, NULL);
    e->scene.measure = ty_picture_measure;
    e->scene.measure_context = e->picture;
    *state = e;
    return e->picture ? 0 : -1;
}

static int tear_down(void **state) {
    easel *e = *state;
    ty_picture_free(e->picture);
    ty_scene_free(&e->scene);
    test_free(e);
    return 0;
}

/* A black scene that fills the picture at `scale` pixels a point. */
static ty_scene *begin(easel *e, float scale) {
    ty_scene_begin(&e->scene, SIDE / scale, SIDE / scale);
    ty_draw_rect(&e->scene, (ty_box){0, 0, SIDE, SIDE}, 0, BLACK);
    return &e->scene;
}

static int grey_at(const easel *e, int x, int y) {
    return (int)(ty_picture_pixels(e->picture)[y * SIDE + x] & 0xff);
}

typedef struct ink {
    double area; /* in whole white pixels */
    int brightest, partial;
    int left, right, top, bottom;
} ink;

static ink paint(easel *e) {
    ty_picture_paint(e->picture, &e->scene);
    ink found = {.left = SIDE, .top = SIDE};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const int grey = grey_at(e, x, y);
            if (grey == 0)
                continue;
            found.area += grey / 255.0;
            found.partial += grey > 32 && grey < 224;
            found.brightest = SDL_max(found.brightest, grey);
            found.left = SDL_min(found.left, x);
            found.right = SDL_max(found.right, x + 1);
            found.top = SDL_min(found.top, y);
            found.bottom = SDL_max(found.bottom, y + 1);
        }
    return found;
}

static void assert_near(double value, double expected) {
    if (fabs(value - expected) > expected * 0.02)
        fail_msg("%f is not within 2%% of %f", value, expected);
}

#define PAINTER_TEST(name) TEST_WITH(name, easel *e, NULL, NULL)

PAINTER_TEST(tiles_neither_gap_nor_overlap_at_any_scale) {
    const float scales[] = {1, 1.25F, 1.5F, 2};
    for (int i = 0; i < TY_COUNT(scales); i++)
        for (int count = 7; count <= 32; count += 5) {
            ty_scene *scene = begin(e, scales[i]);
            const float tile = scene->width / count;
            for (int y = 0; y < count; y++)
                for (int x = 0; x < count; x++)
                    ty_draw_rect(scene, (ty_box){x * tile, y * tile, tile, tile}, 0, HALF_WHITE);
            const ink found = paint(e);
            assert_int_equal(found.partial, SIDE * SIDE);
            assert_int_equal(found.brightest, grey_at(e, 0, 0));
        }
}

PAINTER_TEST(discs_and_rings_have_their_area_and_smooth_edges) {
    for (int across = 40; across <= 41; across++) {
        const ty_box box = {10, 10, across, across};
        const double radius = across / 2.0;
        ty_draw_rect(begin(e, 1), box, radius, WHITE);
        const ink disc = paint(e);
        assert_near(disc.area, M_PI * radius * radius);
        assert_true(disc.partial > across);
        ty_draw_outline(begin(e, 1), box, radius, 4, WHITE);
        assert_near(paint(e).area, M_PI * (radius * radius - (radius - 4) * (radius - 4)));
    }
}

PAINTER_TEST(translucent_shapes_cover_no_pixel_twice) {
    ty_rng rng = ty_rng_seeded(1);
    for (int i = 0; i < 60; i++) {
        const ty_box box = {20, 20, ty_rng_between(&rng, 1, 200), ty_rng_between(&rng, 1, 200)};
        ty_scene *scene = begin(e, 1);
        if (i % 3 == 0)
            ty_draw_line(scene, 220, 20, box.width, box.height, 6, HALF_WHITE);
        else
            ty_draw_outline(scene, box, ty_rng_below(&rng, 40), 1 + ty_rng_below(&rng, 30),
                            HALF_WHITE);
        assert_in_range(paint(e).brightest, 60, 129);
    }
}

PAINTER_TEST(a_line_has_its_area_in_every_direction) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const float x = cosf(degrees * M_PI / 180), y = sinf(degrees * M_PI / 180);
        ty_draw_line(begin(e, 1), 120 - 100 * x, 120 - 100 * y, 120 + 100 * x, 120 + 100 * y, 6,
                     WHITE);
        const ink found = paint(e);
        assert_near(found.area, 200 * 6 + M_PI * 3 * 3);
        assert_true(degrees % 45 == 0 || found.partial > 100);
    }
}

PAINTER_TEST(a_clip_holds_until_it_is_ended) {
    const ty_box all = {0, 0, SIDE, SIDE};
    ty_scene *scene = begin(e, 2);
    ty_draw_clip(scene, (ty_box){10, 10, 20, 5});
    ty_draw_rect(scene, all, 8, WHITE);
    ty_draw_clip(scene, (ty_box){-50, -50, 10, 10});
    ty_draw_rect(scene, all, 8, WHITE);
    ty_draw_clip(scene, (ty_box){0});
    ty_draw_rect(scene, (ty_box){100, 100, 5, 5}, 0, WHITE);
    assert_near(paint(e).area, 40 * 10 + 10 * 10);
}

PAINTER_TEST(text_is_as_wide_as_measured_and_centred_in_its_box) {
    for (int tenths = 90; tenths < 460; tenths += 37) {
        const ty_font font = {tenths / 10.0F, WHITE, TY_ALIGN_CENTRE, tenths % 2};
        ty_scene *scene = begin(e, 1);
        const float width = ty_text_width(scene, font, "HIDDEN");
        ty_draw_text(scene, (ty_box){0, 0, SIDE, SIDE}, font, "HIDDEN");
        const ink found = paint(e);
        assert_in_range(found.right - found.left, width * 0.88, width + 1);
        assert_in_range(found.left + found.right, SIDE - 3, SIDE + 3);
        assert_in_range(found.top + found.bottom, SIDE - 3, SIDE + 3);
    }
}

/* A graphics card gets SDL's drawing calls, where software gets its pixels written directly. */
PAINTER_TEST(both_ways_of_painting_give_the_same_picture) {
    enum { ROUNDING = 12 };
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGB888);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    ty_painter *painter = ty_painter_new(NULL);
    for (int i = 0; ty_game_at(i); i++) {
        ty_level *level = ty_shipped_load(ty_game_at(i), NULL, NULL, NULL);
        ty_state *start = ty_state_new(level, 1);
        ty_scene *scene = begin(e, 0.5F);
        ty_view_of(level->game)
            ->draw(&(ty_frame){level, start}, scene, (ty_box){-40, -30, 600, 500});
        ty_picture_paint(e->picture, scene);
        ty_painter_paint(painter, (ty_target){renderer}, scene, 0.5F);
        SDL_RenderFlush(renderer);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                assert_true(abs((int)(ty_surface_row(surface, y)[x] & 0xff) - grey_at(e, x, y)) <=
                            ROUNDING);
        free(start);
        ty_level_free(level);
    }
    ty_painter_free(painter);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

PAINTER_TEST(an_svg_is_stretched_exactly_then_flipped_then_turned) {
    const ty_span svg = ty_span_of("<svg width='4' height='4' viewBox='0 0 4 4'>"
                                   "<rect width='2' height='2' fill='#f00'/></svg>");
    const struct {
        bool flip;
        int turns;
        SDL_Point size, red;
    } cases[] = {{false, 0, {70, 30}, {34, 14}}, {true, 0, {70, 30}, {35, 14}},
                 {false, 1, {30, 70}, {15, 34}}, {true, 1, {30, 70}, {15, 35}},
                 {false, 2, {70, 30}, {35, 15}}, {false, 3, {30, 70}, {14, 35}}};
    for (int i = 0; i < TY_COUNT(cases); i++) {
        SDL_Surface *image = ty_rasterise_svg(svg, 70, 30, cases[i].flip, cases[i].turns);
        assert_int_equal(image->w, cases[i].size.x);
        assert_int_equal(image->h, cases[i].size.y);
        assert_int_equal(ty_surface_row(image, cases[i].red.y)[cases[i].red.x], 0xffff0000);
        SDL_FreeSurface(image);
    }
}

PAINTER_TEST(the_cache_stays_bounded_and_keeps_what_is_on_screen) {
    ty_image_cache *cache = test_calloc(1, sizeof *cache);
    ty_image_cache_add(cache, 0, ty_surface_new(8, 8));
    for (uint64_t key = 1; key < 3 * TY_CACHE_BUCKETS; key++) {
        assert_non_null(ty_image_cache_find(cache, 0));
        ty_image_cache_add(cache, key, NULL);
        ty_image_cache_next_frame(cache);
        assert_true(cache->count <= TY_CACHE_BUCKETS);
    }
    ty_image_cache_clear(cache);
    assert_int_equal(cache->bytes, 0);
    test_free(cache);
}

int main(void) { return ty_run_tests(set_up, tear_down); }
