#include "runner/project/tokens.h"

#include <ctype.h>

#include "runner/project/file_names.h"

ty_scanner ty_scanner_for(const ty_bundle_file *file) {
    static const char *const hash_languages[] = {".py", ".sh", NULL};
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *start = ty_text_string(&file->bytes), *end = start + file->bytes.length;
    if (strncmp(start, byte_order_mark, strlen(byte_order_mark)) == 0)
        start += strlen(byte_order_mark);
    return (ty_scanner){start, start, end, 1, ty_has_ending(file->path, hash_languages)};
}

static bool is_at(const ty_scanner *scanner, const char *text) {
    return *scanner->at == *text && strncmp(scanner->at, text, strlen(text)) == 0;
}

static void advance(ty_scanner *scanner, size_t count) {
    for (; count > 0 && scanner->at < scanner->end; count--)
        scanner->line += *scanner->at++ == '\n';
}

static void skip_past(ty_scanner *scanner, const char *ending) {
    while (scanner->at < scanner->end && !is_at(scanner, ending))
        advance(scanner, 1);
    advance(scanner, strlen(ending));
}

static void skip_blanks_and_comments(ty_scanner *scanner) {
    while (scanner->at < scanner->end) {
        if (is_at(scanner, scanner->hash_comments ? "#" : "//"))
            skip_past(scanner, "\n");
        else if (!scanner->hash_comments && is_at(scanner, "/*"))
            skip_past(scanner, "*/");
        else if ((unsigned char)*scanner->at <= ' ')
            advance(scanner, 1);
        else
            return;
    }
}

/* An ordinary string stops at its line's end, so a stray quote spoils no more than that. */
static ty_span read_string(ty_scanner *scanner) {
    const char single[] = {*scanner->at, '\0'}, triple[] = {*single, *single, *single, '\0'};
    const char *quote = is_at(scanner, triple) ? triple : single;
    const bool spans_lines = quote == triple || *single == '`';
    advance(scanner, strlen(quote));
    const char *start = scanner->at;
    while (scanner->at < scanner->end && !is_at(scanner, quote) &&
           (spans_lines || *scanner->at != '\n'))
        advance(scanner, *scanner->at == '\\' ? 2 : 1);
    const ty_span text = {start, (size_t)(scanner->at - start)};
    advance(scanner, strlen(quote));
    return text;
}

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || (unsigned char)c > '\x7f';
}

bool ty_next_token(ty_scanner *scanner, ty_source_token *token) {
    skip_blanks_and_comments(scanner);
    if (scanner->at == scanner->end)
        return false;
    const char *start = scanner->at;
    *token = (ty_source_token){.kind = TY_SYMBOL_TOKEN,
                               .line = scanner->line,
                               .is_unindented = start == scanner->start || start[-1] == '\n'};
    if (strchr("\"'`", *start)) {
        token->kind = TY_STRING_TOKEN;
        token->text = read_string(scanner);
        return true;
    }
    scanner->at++;
    if (is_word_character(*start)) {
        token->kind = isdigit((unsigned char)*start) ? TY_NUMBER_TOKEN : TY_WORD_TOKEN;
        while (is_word_character(*scanner->at))
            scanner->at++;
    }
    token->text = (ty_span){start, (size_t)(scanner->at - start)};
    return true;
}

static bool is_first_of(ty_source_token token, const char *tokens) {
    const size_t length = token.text.length;
    return length > 0 && *token.text.data == *tokens && strcspn(tokens, " ") == length &&
           memcmp(token.text.data, tokens, length) == 0;
}

static const char *after_first(const char *tokens) {
    tokens += strcspn(tokens, " ");
    return tokens + (*tokens == ' ');
}

bool ty_scanner_sees(ty_scanner scanner, const char *tokens) {
    for (ty_source_token token; *tokens; tokens = after_first(tokens))
        if (!ty_next_token(&scanner, &token) || !is_first_of(token, tokens))
            return false;
    return true;
}

bool ty_source_has(const ty_bundle_file *file, const char *const *runs) {
    ty_scanner scanner = ty_scanner_for(file);
    for (ty_source_token token; ty_next_token(&scanner, &token);)
        for (const char *const *run = runs; *run; run++)
            if (is_first_of(token, *run) && ty_scanner_sees(scanner, after_first(*run)))
                return true;
    return false;
}
