/* The border between the WebAssembly module and the page. web/src/types.d.ts describes the same
 * functions for JavaScript. Kinds cross as names, so that no number is written down twice. */
#ifndef TY_WEB_BRIDGE_H
#define TY_WEB_BRIDGE_H

#include "app/app.h"

#ifdef __wasm__
#define TY_FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
#define TY_TO_PAGE(name) __attribute__((export_name(#name)))
#else /* for linters */
#define TY_FROM_PAGE(name)
#define TY_TO_PAGE(name)
#endif

/* What the page does for the module. */
TY_FROM_PAGE(measure) float ty_page_measure(const char *text, float size, bool bold);
TY_FROM_PAGE(rect)
void ty_page_rect(const ty_box *box, ty_colour colour, float radius, float stroke);
TY_FROM_PAGE(line) void ty_page_line(const ty_box *box, ty_colour colour, float stroke);
TY_FROM_PAGE(sprite)
void ty_page_sprite(const ty_box *box, ty_colour colour, int sprite, float angle, bool flip);
TY_FROM_PAGE(text)
void ty_page_text(const ty_box *box, ty_colour colour, const char *text, float size, bool bold,
                  const char *align);
TY_FROM_PAGE(clip) void ty_page_clip(const ty_box *box);
TY_FROM_PAGE(region)
void ty_page_region(const ty_box *box, int id, const char *role, const char *label, bool disabled,
                    bool selected);
TY_FROM_PAGE(request)
void ty_page_request(const char *kind, int id, const char *name, const char *data, size_t length,
                     int value, int amount);
TY_FROM_PAGE(dateMs) double ty_page_date_ms(void);
TY_FROM_PAGE(describeDate) void ty_page_describe_date(double date_ms, char *out, size_t size);
/* The result of the exported function that is running. */
TY_FROM_PAGE(reply) void ty_page_reply(const void *bytes, size_t length);

/* What the module does for the page. */
TY_TO_PAGE(allocate) void *ty_web_allocate(size_t size);
TY_TO_PAGE(release) void ty_web_release(void *memory);

/* `options` is a JSON object; see Start in types.d.ts. On failure it replies with the reason. */
TY_TO_PAGE(start) ty_app *ty_web_start(const char *options);
TY_TO_PAGE(stop) void ty_web_stop(ty_app *app);
/* `input` is a JSON object; see Input in types.d.ts. */
TY_TO_PAGE(input)
void ty_web_input(ty_app *app, const char *input, const char *data, size_t length, double now_ms);
TY_TO_PAGE(advance) void ty_web_advance(ty_app *app, double now_ms);
TY_TO_PAGE(wakeTime) double ty_web_wake_time(const ty_app *app);
/* Hands the next request to ty_page_request; false if there is none. */
TY_TO_PAGE(nextRequest) bool ty_web_next_request(ty_app *app);
TY_TO_PAGE(needsDrawing) bool ty_web_needs_drawing(const ty_app *app);
/* Hands over each shape and region, and returns the id of the region in focus. */
TY_TO_PAGE(draw) int ty_web_draw(ty_app *app, float width, float height, double now_ms);

/* Each of these replies: with an SVG, empty past the last; with a sound's samples as floats; with
 * the games and their bots as JSON; and with a verdict on a replay as JSON. */
TY_TO_PAGE(sprite) void ty_web_sprite(int sprite);
TY_TO_PAGE(sound) void ty_web_sound(int sound);
TY_TO_PAGE(games) void ty_web_games(void);
TY_TO_PAGE(verify) void ty_web_verify(const char *bytes, size_t length);
TY_TO_PAGE(sampleRate) int ty_web_sample_rate(void);
TY_TO_PAGE(loudness) float ty_web_loudness(int volume);

#endif
