/* Source code as words, numbers, strings and symbols, without its comments and spacing. It knows
 * just enough of Python, the shell and the languages that look like C to tell those apart. */
#ifndef TY_RUNNER_PROJECT_TOKENS_H
#define TY_RUNNER_PROJECT_TOKENS_H

#include "runner/bundle.h"

typedef enum ty_token_kind {
    TY_WORD_TOKEN,
    TY_NUMBER_TOKEN,
    TY_STRING_TOKEN,
    TY_SYMBOL_TOKEN
} ty_token_kind;

typedef struct ty_source_token {
    ty_token_kind kind;
    ty_span text; /* a string's is what stands between its quotes */
    int line;
    bool is_unindented; /* it is the very start of its line */
} ty_source_token;

typedef struct ty_scanner {
    const char *start, *at, *end;
    int line;
    bool hash_comments;
} ty_scanner;

ty_scanner ty_scanner_for(const ty_bundle_file *file);
/* False at the end. */
bool ty_next_token(ty_scanner *scanner, ty_source_token *token);
/* Whether the next tokens are these, written with spaces between, as in "System . in". */
bool ty_scanner_sees(ty_scanner scanner, const char *tokens);
/* Whether the file has any in a NULL-ended list of such runs. */
bool ty_source_has(const ty_bundle_file *file, const char *const *runs);

#endif
