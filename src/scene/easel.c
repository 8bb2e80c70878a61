/* Read-outs, effects, and where they go. */
#include <math.h>

#include "tileyard/easel.h"

/* In points at scale 1. */
static const float GAP = 10, CORNER = 10, PAD_WIDTH = 190, PAD_HEIGHT = 150;

ty_easel ty_easel_for(const ty_frame *frame, ty_scene *scene) {
    return (ty_easel){scene, frame, frame->theme ? frame->theme : ty_theme_for(false),
                      ty_scene_scale(scene)};
}

ty_font ty_font_of(const ty_easel *easel, ty_text_size size, ty_colour colour) {
    const ty_theme *theme = easel->theme;
    const float sizes[] = {theme->small, theme->body, theme->heading, theme->title};
    return (ty_font){roundf(sizes[size] * easel->scale), colour, TY_ALIGN_LEFT, size >= TY_HEADING};
}

void ty_draw_disc(ty_scene *scene, ty_spot centre, float radius, ty_colour colour) {
    ty_draw_rect(scene, ty_around(centre, 2 * radius), radius, colour);
}

void ty_draw_ring(ty_scene *scene, ty_spot centre, float radius, float stroke, ty_colour colour) {
    if (stroke > 0)
        ty_draw_outline(scene, ty_around(centre, 2 * radius), radius, stroke, colour);
}

void ty_draw_stroke(ty_scene *scene, ty_spot from, ty_spot to, float stroke, ty_colour colour) {
    ty_draw_line(scene, from.x, from.y, to.x, to.y, stroke, colour);
}

void ty_draw_chevron(ty_scene *scene, ty_spot from, ty_spot tip, float size, ty_colour colour) {
    const float length = ty_spot_distance(from, tip);
    if (length <= 0)
        return;
    const float x = (tip.x - from.x) / length * size, y = (tip.y - from.y) / length * size;
    ty_draw_stroke(scene, ty_shifted(tip, -x - y, x - y), tip, size * 0.7F, colour);
    ty_draw_stroke(scene, ty_shifted(tip, y - x, -x - y), tip, size * 0.7F, colour);
}

void ty_draw_tinted(ty_scene *scene, const char *name, ty_box box, ty_colour colour) {
    ty_shape *shape = colour & 0xffU ? ty_draw_sprite(scene, name, box) : NULL;
    if (shape)
        shape->colour = colour;
}

void ty_draw_figure(ty_scene *scene, const char *name, ty_box box, bool flip, float opacity) {
    ty_shape *shape = opacity > 0 ? ty_draw_sprite(scene, name, box) : NULL;
    if (shape) {
        shape->flip = flip;
        shape->colour = ty_fade(TY_WHITE, opacity);
    }
}

void ty_draw_emblem(const ty_easel *easel, ty_box box, int team, const char *text) {
    const float side = fminf(box.width, box.height);
    box = ty_centred(box, side, side);
    ty_draw_tinted(easel->scene, team ? "ui/diamond" : "ui/disc", box, easel->theme->teams[team]);
    const ty_font font = {roundf(side * 0.56F), TY_OUTLINE, TY_ALIGN_CENTRE, true};
    ty_draw_text(easel->scene, box, font, text);
}

void ty_draw_panel(const ty_easel *easel, ty_box box) {
    ty_draw_rect(easel->scene, box, CORNER * easel->scale, easel->theme->panel);
    if (easel->theme->high_contrast)
        ty_draw_outline(easel->scene, box, CORNER * easel->scale, 1, easel->theme->edge);
}

void ty_draw_meter(const ty_easel *easel, ty_box box, float part, ty_colour colour) {
    const float radius = box.height / 2;
    const ty_colour track = ty_mix(easel->theme->raised, easel->theme->edge, 0.3F);
    ty_draw_rect(easel->scene, box, radius, track);
    if (part > 0) {
        box.width = fminf(box.width, fmaxf(box.height, box.width * part));
        ty_draw_rect(easel->scene, box, radius, colour);
    }
}

static ty_font badge_font(float height, ty_colour ink) {
    return (ty_font){floorf(height * 0.7F), ink, TY_ALIGN_CENTRE, true};
}

float ty_badge_width(const ty_scene *scene, float height, const char *text) {
    return fmaxf(height, ty_text_width(scene, badge_font(height, 0), text) + height * 0.55F);
}

void ty_draw_badge(ty_scene *scene, ty_spot centre, float height, ty_colour paper, ty_colour ink,
                   const char *text) {
    const float smallest_legible = 7;
    const ty_font font = badge_font(height, ink);
    if (font.size < smallest_legible || !*text)
        return;
    const float width = ty_badge_width(scene, height, text);
    const ty_box box = {centre.x - width / 2, centre.y - height / 2, width, height};
    ty_draw_rect(scene, box, height / 2, paper);
    ty_draw_text(scene, box, font, text);
}

void ty_draw_plate(const ty_easel *easel, ty_region region, const char *label) {
    const ty_theme *theme = easel->theme;
    const float corner = 7 * easel->scale;
    ty_colour paper = region.selected ? ty_mix(theme->raised, theme->accent, 0.16F) : theme->raised;
    if (region.id == easel->frame->hover)
        paper = ty_mix(paper, theme->text, 0.12F);
    ty_draw_rect(easel->scene, region.box, corner, paper);
    if (region.id == easel->frame->focus)
        ty_draw_outline(easel->scene, region.box, corner, 3 * easel->scale, theme->text);
    else if (region.selected)
        ty_draw_outline(easel->scene, region.box, corner, 2 * easel->scale, theme->accent);
    ty_add_region(easel->scene, region, label);
}

void ty_draw_burst(ty_scene *scene, ty_spot centre, float radius, float phase, ty_colour colour) {
    static const ty_spot rays[] = {{0.97F, -0.22F}, {0.62F, 0.42F},  {0.2F, 0.98F}, {-0.45F, 0.58F},
                                   {-1, 0.16F},     {-0.58F, -0.5F}, {-0.14F, -1},  {0.44F, -0.6F}};
    if (!ty_under_way(phase))
        return;
    const float outer = radius * (0.45F + 0.55F * ty_ease(phase));
    const float inner = radius * (0.25F + 0.75F * phase), stroke = radius * 0.15F * (1 - phase);
    const float flash = 1 - 2.5F * phase;
    ty_draw_disc(scene, centre, outer * 0.6F, ty_fade(colour, 0.6F * flash));
    for (int i = 0; i < TY_COUNT(rays); i++)
        ty_draw_stroke(scene, ty_shifted(centre, rays[i].x * inner, rays[i].y * inner),
                       ty_shifted(centre, rays[i].x * outer, rays[i].y * outer), stroke, colour);
}

void ty_draw_rising(ty_scene *scene, ty_spot from, float height, float phase, ty_colour colour,
                    const char *text) {
    const float opacity = fminf(1, 4 * (1 - phase));
    if (ty_under_way(phase))
        ty_draw_badge(scene, ty_shifted(from, 0, -height * 1.4F * ty_ease(phase)), height,
                      ty_fade(colour, opacity), ty_fade(TY_OUTLINE, opacity), text);
}

ty_view_layout ty_lay_out(const ty_easel *easel, ty_box box, float column_width, float strip_height,
                          bool wants_pad) {
    if (easel->frame->miniature)
        return (ty_view_layout){.world = box};
    const float scale = easel->scale, gap = GAP * scale;
    const bool has_pad = wants_pad && easel->frame->touch && easel->frame->people;
    ty_view_layout layout = {.world = ty_inset(box, gap, gap),
                             .beside = box.width > box.height * 1.1F};
    ty_box *world = &layout.world;
    if (layout.beside) {
        layout.panel = ty_cut_right(world, fminf(column_width * scale, world->width / 2));
        ty_cut_right(world, gap);
        if (has_pad) {
            layout.pad = ty_cut_left(world, fminf(PAD_WIDTH * scale, world->width / 3));
            ty_cut_left(world, gap);
        }
    } else {
        layout.panel = ty_cut_top(world, fminf(strip_height * scale, world->height / 2));
        ty_cut_top(world, gap);
        if (has_pad) {
            layout.pad = ty_cut_bottom(world, fminf(PAD_HEIGHT * scale, world->height / 3));
            ty_cut_bottom(world, gap);
        }
    }
    return layout;
}
