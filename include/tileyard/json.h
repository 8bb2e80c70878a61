/* The JSON writer and reader. */
#ifndef TILEYARD_JSON_H
#define TILEYARD_JSON_H

#include "tileyard/error.h"

/* Writing appends to a text, and puts in the commas. With a `key` the value is a member of an
 * object; with NULL it stands alone or in an array. Broken UTF-8 is replaced. */
void ty_json_open(ty_text *out, const char *key, char bracket);
void ty_json_close(ty_text *out, char bracket);
void ty_json_int(ty_text *out, const char *key, int64_t value);
void ty_json_bool(ty_text *out, const char *key, bool value);
/* A NULL `value` is written as null. */
void ty_json_string(ty_text *out, const char *key, const char *value);
void ty_json_span(ty_text *out, const char *key, ty_span value);
void ty_json_point(ty_text *out, const char *key, ty_point value);
/* An array with a string for each row. */
void ty_json_grid(ty_text *out, const char *key, const ty_grid *grid);
/* `json` is already JSON. */
void ty_json_raw(ty_text *out, const char *key, const char *json);

typedef enum ty_json_type {
    TY_JSON_NULL,
    TY_JSON_BOOL,
    TY_JSON_NUMBER,
    TY_JSON_STRING,
    TY_JSON_ARRAY,
    TY_JSON_OBJECT
} ty_json_type;

enum { TY_JSON_MAX_DEPTH = 32 };

typedef struct ty_json {
    ty_json_type type;
    int count;        /* of an array's or object's members */
    const char *key;  /* its name within an object, else NULL */
    const char *text; /* a string's value, else NULL */
    ty_span source;   /* the value as written; it points into the parsed text */
    int64_t integer;  /* a bool's 0 or 1, or a whole number's value */
    bool is_integer;
    const struct ty_json *first, *next;
} ty_json;

/* NOLINTBEGIN(bugprone-macro-parentheses): `member` is being declared. */
#define TY_JSON_EACH(member, parent)                                                               \
    for (const ty_json *member = ty_json_first(parent); (member) != NULL; (member) = (member)->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* NULL, with the reason, unless the text is exactly one JSON value. */
ty_json *ty_json_parse(const char *text, size_t length, ty_error *error);
/* The same for a value that other text may follow. `used` gets the number of bytes that were read,
 * which is the value and any blanks around it, or else all before the fault. */
ty_json *ty_json_parse_prefix(const char *text, size_t length, size_t *used, ty_error *error);
void ty_json_free(ty_json *root);
/* Writes a parsed value again, on one line. */
void ty_json_copy(ty_text *out, const char *key, const ty_json *value);

/* All of these accept NULL, and answer NULL or false for a missing or wrong value. */
const ty_json *ty_json_first(const ty_json *parent);
const ty_json *ty_json_get(const ty_json *object, const char *key);
const char *ty_json_get_string(const ty_json *object, const char *key);
bool ty_json_get_int(const ty_json *object, const char *key, int low, int high, int *value);
bool ty_json_is_true(const ty_json *object, const char *key);
bool ty_json_to_point(const ty_json *value, ty_point *point);
/* A point that lies on the grid. */
bool ty_json_to_square(const ty_json *value, const ty_grid *grid, ty_point *square);

#endif
