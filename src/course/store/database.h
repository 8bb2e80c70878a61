/* The results file: SQLite, with the tables in schema.c. After any statement fails the rest are
 * skipped, so a transaction is never half committed and one check at the end is enough. */
#ifndef TY_COURSE_STORE_DATABASE_H
#define TY_COURSE_STORE_DATABASE_H

#include <sqlite3.h>
#include <stdio.h>

#include "system/locks.h"
#include "tileyard/error.h"

typedef struct ty_database {
    sqlite3 *db;
    const char *path;
    ty_error error;
    ty_lock lock;
} ty_database;

/* Without `create` the file must exist. One of an older format is upgraded. Close it either way. */
bool ty_database_open(ty_database *store, const char *path, bool create, ty_error *error);
void ty_database_close(ty_database *store);
/* Keeps any other run from beginning until the file is closed; readers are not held up. Without
 * `wait`, `locked` may come out false, which means that another run has the file. */
bool ty_database_lock(ty_database *store, bool wait, bool *locked, ty_error *error);
/* Gives the file to one `kind` of work ("tournament" or "exercise") on one game, and refuses a
 * file that holds another. */
bool ty_database_claim(ty_database *store, const char *kind, const char *game, ty_error *error);
/* False, with the reason, if any statement has failed. */
bool ty_database_check(const ty_database *store, ty_error *error);

/* Starts a query. `types` has a letter for each parameter: i for an int, l for an int64_t, d for a
 * double, s for a string or NULL, and t for a pointer to a ty_text, which becomes a blob. SQL can
 * use pack(blob) and unpack(blob) to compress. */
sqlite3_stmt *ty_query(ty_database *store, const char *sql, const char *types, ...);
/* Moves to the next row. After the last it frees the query; to stop sooner, finalize it. */
bool ty_next_row(ty_database *store, sqlite3_stmt *query);
/* Runs a statement to its end, and gives the first column of its last row, or 0. */
int64_t ty_sql(ty_database *store, const char *sql, const char *types, ...);
/* The same, but appends that column's text. */
void ty_sql_text(ty_database *store, ty_text *out, const char *sql, const char *types, ...);
/* Never NULL. */
const char *ty_column_text(sqlite3_stmt *query, int column);
ty_span ty_column_span(sqlite3_stmt *query, int column);

/* Single facts, by key. A missing one reads as "" or 0. */
void ty_database_set(ty_database *store, const char *key, const char *value);
void ty_database_get(ty_database *store, const char *key, char *value, size_t size);
void ty_database_set_number(ty_database *store, const char *key, uint64_t number);
uint64_t ty_database_number(ty_database *store, const char *key);
/* An unpredictable number that is made up the first time, and kept. */
uint64_t ty_database_secret(ty_database *store, const char *key);

#endif
