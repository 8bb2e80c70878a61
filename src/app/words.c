#include "app/words.h"

#include <stdio.h>

#include "tileyard/registry.h"
#include "tileyard/view.h"

ty_short_text ty_last_name_in_path(ty_span path) {
    size_t start = path.length;
    while (start > 0 && path.data[start - 1] != '/' && path.data[start - 1] != ':')
        start--;
    ty_short_text file_name;
    ty_span_copy((ty_span){path.data + start, path.length - start}, file_name.text,
                 sizeof file_name.text);
    return file_name;
}

void ty_capitalise(char *text) {
    if (*text >= 'a' && *text <= 'z')
        *text = (char)(*text - 'a' + 'A');
}

void ty_add_as_one_line(ty_text *out, const char *text) {
    ty_text joined = {0};
    for (; *text; text++)
        ty_text_add_char(&joined, *text == '\n' ? ' ' : *text);
    ty_text_add_printable(out, ty_text_string(&joined));
    ty_text_free(&joined);
}

bool ty_span_ends_with(ty_span name, const char *ending) {
    const size_t length = strlen(ending);
    return name.length > length &&
           ty_span_equals((ty_span){name.data + name.length - length, length}, ending);
}

static void replace(ty_text *message, const char *from, const char *to) {
    ty_text changed = {0};
    const char *rest = ty_text_string(message);
    for (const char *found; (found = strstr(rest, from)); rest = found + strlen(from))
        ty_text_printf(&changed, "%.*s%s", (int)(found - rest), rest, to);
    ty_text_add(&changed, rest);
    ty_text_free(message);
    *message = changed;
}

void ty_replace_flags(ty_text *message) {
    static const char *const words[][2] = {
        {", or name its encoding, as in --encoding windows-1252", ""},
        {"--legend role", "role in the legend"},
        {"add --legend", "add to the legend"},
        {"--legend", "the legend"},
        {"--set", "the option"},
        {"with --game", "under Game"},
        {"--game", "the game"}};
    for (int i = 0; i < TY_COUNT(words); i++)
        replace(message, words[i][0], words[i][1]);
}

void ty_replace_option_keys(const ty_game *game, ty_error *error) {
    ty_text message = {0};
    ty_text_add(&message, error->message);
    for (const ty_phrase *title = ty_view_of(game)->option_titles; title && title->subject;
         title++) {
        char quoted[TY_NAME_SIZE];
        snprintf(quoted, sizeof quoted, "\"%s\"", title->text);
        /* A key of one word, such as "lives", reads well as it is. */
        if (strchr(title->subject, '_'))
            replace(&message, title->subject, quoted);
    }
    ty_span_copy(ty_span_of_text(&message), error->message, sizeof error->message);
    ty_text_free(&message);
}
