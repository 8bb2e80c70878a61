#include "app/words.h"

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

void ty_replace_flags(ty_text *message) {
    static const char *const words[][2] = {
        {", or name its encoding, as in --encoding windows-1252", ""},
        {"--legend role", "role in the legend"},
        {"add --legend", "add to the legend"},
        {"--legend", "the legend"},
        {"--set", "the option"},
        {"with --game", "under Game"},
        {"--game", "the game"}};
    ty_text plain = {0};
    for (const char *at = ty_text_string(message); *at;) {
        int i = 0;
        while (i < TY_COUNT(words) && strncmp(at, words[i][0], strlen(words[i][0])) != 0)
            i++;
        if (i == TY_COUNT(words)) {
            ty_text_add_char(&plain, *at++);
        } else {
            ty_text_add(&plain, words[i][1]);
            at += strlen(words[i][0]);
        }
    }
    ty_text_free(message);
    *message = plain;
}
