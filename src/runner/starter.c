#include "runner/starter.h"

#include <stdio.h>
#include <string.h>

#include "base/embedded.h"

extern const ty_embedded ty_starter_files[];

/* Each has a folder of templates, of which frame.in is the outermost. */
static const char *const languages[] = {"python", "javascript", "c", "java", NULL};
static const char *const short_names[] = {"py", "js", NULL};
static const char *const files[] = {"bot.py", "bot.js", "bot.c", "Bot.java"};

static const ty_embedded *find_template(const char *language, ty_span name) {
    char path[2 * TY_NAME_SIZE];
    snprintf(path, sizeof path, "%s/%.*s.in", language, TY_SPAN(name));
    return ty_embedded_find(ty_starter_files, path);
}

/* A line "@include NAME" stands for another template, and "strategy" names the game's own. */
static void expand(const char *language, const ty_game *game, ty_span name, ty_text *out) {
    const ty_embedded *template = find_template(language, name);
    if (ty_span_equals(name, "strategy") &&
        !(template = find_template(language, ty_span_of(game->name))))
        template = find_template(language, ty_span_of("any"));
    ty_span rest = {template->bytes, template->length - strlen("\n")}, line;
    while (ty_span_split(&rest, '\n', &line)) {
        ty_span words = line;
        if (ty_span_equals(ty_span_word(&words), "@include")) {
            expand(language, game, ty_span_word(&words), out);
        } else {
            ty_text_add_bytes(out, line.data, line.length);
            ty_text_add_char(out, '\n');
        }
    }
}

bool ty_starter_write(const char *language, const ty_game *game, ty_text *out, const char **file,
                      ty_error *error) {
    int index = ty_span_find(ty_span_of(language), languages);
    if (index < 0 && (index = ty_span_find(ty_span_of(language), short_names)) < 0)
        return ty_reject_unknown(error, 0, "language", ty_span_of(language), languages);
    *file = files[index];
    expand(languages[index], game, ty_span_of("frame"), out);
    return !out->failed || ty_out_of_memory(error);
}
