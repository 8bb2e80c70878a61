/* The results file: SQLite, with the schema in store.c. After any statement fails the rest are
 * skipped, so a transaction is never half committed and one check at the end is enough. */
#ifndef TY_ARENA_STORE_H
#define TY_ARENA_STORE_H

#include <sqlite3.h>

#include "tileyard/error.h"

enum { TY_RESULTS_FORMAT = 1 };

typedef struct ty_store {
    sqlite3 *db;
    const char *path;
    ty_error error;
} ty_store;

/* Without `create` the file must exist. Close it either way. */
bool ty_store_open(ty_store *store, const char *path, bool create, ty_error *error);
void ty_store_close(ty_store *store);
/* False, with the reason, if any statement has failed. */
bool ty_store_check(const ty_store *store, ty_error *error);

/* Starts a query. `types` has a letter for each parameter: i for an int, l for an int64_t, d for a
 * double, s for a string or NULL, and t for a pointer to a ty_text, which becomes a blob. SQL can
 * use pack(blob) and unpack(blob) to compress. */
sqlite3_stmt *ty_query(ty_store *store, const char *sql, const char *types, ...);
/* Moves to the next row. After the last it frees the query; to stop sooner, finalize it. */
bool ty_next_row(ty_store *store, sqlite3_stmt *query);
/* Runs a statement to its end, and gives the first column of its last row, or 0. */
int64_t ty_sql(ty_store *store, const char *sql, const char *types, ...);
/* Never NULL. */
const char *ty_column_text(sqlite3_stmt *query, int column);
ty_span ty_column_span(sqlite3_stmt *query, int column);

/* The tournament's own facts, by key. A missing one reads as "". */
void ty_store_set(ty_store *store, const char *key, const char *value);
void ty_store_get(ty_store *store, const char *key, char *value, size_t size);

#endif
