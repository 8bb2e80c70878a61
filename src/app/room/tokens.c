#include "app/room/tokens.h"

enum { FORMAT = 1, LINK_SIZE = 640 };

static void drop(ty_room_tokens *tokens, int index) {
    tokens->count--;
    memmove(&tokens->items[index], &tokens->items[index + 1],
            (size_t)(tokens->count - index) * sizeof *tokens->items);
}

static void drop_token(ty_room_tokens *tokens, ty_span token) {
    for (int i = tokens->count - 1; i >= 0; i--)
        if (ty_span_equals(token, tokens->items[i].token))
            drop(tokens, i);
}

static void read_entry(ty_room_tokens *tokens, ty_span rest) {
    ty_room_token token;
    char link[LINK_SIZE];
    if (!ty_span_copy(ty_span_word(&rest), token.token, sizeof token.token) ||
        !ty_is_token(token.token) || !ty_span_copy(ty_span_word(&rest), link, sizeof link) ||
        !ty_link_parse(link, &token.link, NULL))
        return;
    drop_token(tokens, ty_span_of(token.token));
    if (tokens->count == TY_MAX_TOKENS)
        drop(tokens, 0);
    tokens->items[tokens->count++] = token;
}

void ty_room_tokens_read(ty_room_tokens *tokens, ty_span text) {
    ty_span line;
    while (!tokens->newer && text.length > 0 && ty_span_split(&text, '\n', &line)) {
        const ty_span key = ty_span_word(&line);
        int64_t format;
        tokens->lines++;
        if (ty_span_equals(key, "format:"))
            tokens->newer = ty_span_to_int(ty_span_trim(line), &format) && format > FORMAT;
        else if (ty_span_equals(key, "entered:"))
            read_entry(tokens, line);
        else if (ty_span_equals(key, "left:"))
            drop_token(tokens, ty_span_trim(line));
    }
}

void ty_room_tokens_write(const ty_room_tokens *tokens, ty_text *out) {
    ty_text_printf(out, "format: %d\n", FORMAT);
    for (int i = 0; i < tokens->count; i++)
        ty_room_tokens_note_entry(&tokens->items[i].link, tokens->items[i].token, out);
}

void ty_room_tokens_note_entry(const ty_room_link *link, const char *token, ty_text *out) {
    ty_text_printf(out, "entered: %s ", token);
    ty_link_write(link, out);
    ty_text_add_char(out, '\n');
}

void ty_room_tokens_note_exit(const char *token, ty_text *out) {
    ty_text_printf(out, "left: %s\n", token);
}
