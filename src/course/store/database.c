#include "course/store/database.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "course/store/schema.h"
#include "runner/packing.h"
#include "runner/paths.h"
#include "system/clock.h"
#include "system/files.h"
#include "tileyard/game.h"

enum { APPLICATION_ID = 0x54595244 /* TYRD */, BUSY_MS = 60000, NUMBER_SIZE = 24 };

static void convert(sqlite3_context *context, sqlite3_value *value,
                    bool (*how)(ty_span, ty_text *)) {
    const char *bytes = sqlite3_value_blob(value);
    ty_text out = {0};
    if (!bytes || how((ty_span){bytes, (size_t)sqlite3_value_bytes(value)}, &out))
        sqlite3_result_blob64(context, ty_text_string(&out), out.length, SQLITE_TRANSIENT);
    else
        sqlite3_result_error(context, "a replay or log is damaged", -1);
    ty_text_free(&out);
}

static void pack(sqlite3_context *context, int count, sqlite3_value **values) {
    convert(context, values[count - 1], ty_gzip);
}

static void unpack(sqlite3_context *context, int count, sqlite3_value **values) {
    convert(context, values[count - 1], ty_gunzip);
}

static bool succeeded(ty_database *store, int status) {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return true;
    if (store->error.kind != TY_OK)
        return false;
    const int cause = status == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(store->db);
    if (status == SQLITE_NOTADB)
        ty_reject(&store->error, 0, "this is not a results file; give --db a new name");
    else if (status == SQLITE_CANTOPEN && cause != ENOSPC)
        ty_reject(&store->error, 0, "can't open it: %s", strerror(cause));
    else if (status == SQLITE_CANTOPEN || status == SQLITE_FULL || status == SQLITE_IOERR)
        ty_fail(&store->error,
                "can't store the results (%s). What was stored is safe; make room on this disk, "
                "and the same command carries on",
                cause ? strerror(cause) : sqlite3_errmsg(store->db));
    else
        ty_fail(&store->error, "%s", sqlite3_errmsg(store->db));
    return ty_error_in_file(&store->error, store->path);
}

bool ty_database_check(const ty_database *store, ty_error *error) {
    if (store->error.kind != TY_OK && error)
        *error = store->error;
    return store->error.kind == TY_OK;
}

static int bind(sqlite3_stmt *query, int index, char type, va_list *arguments) {
    if (type == 'd')
        return sqlite3_bind_double(query, index, va_arg(*arguments, double));
    if (type == 's')
        return sqlite3_bind_text(query, index, va_arg(*arguments, const char *), -1,
                                 SQLITE_TRANSIENT);
    if (type == 't') {
        const ty_text *text = va_arg(*arguments, const ty_text *);
        return sqlite3_bind_blob64(query, index, ty_text_string(text), text->length, SQLITE_STATIC);
    }
    if (type == 'l')
        return sqlite3_bind_int64(query, index, va_arg(*arguments, int64_t));
    return sqlite3_bind_int(query, index, va_arg(*arguments, int));
}

static sqlite3_stmt *prepare(ty_database *store, const char *sql, const char *types,
                             va_list *arguments) {
    sqlite3_stmt *query = NULL;
    bool ok = store->error.kind == TY_OK &&
              succeeded(store, sqlite3_prepare_v2(store->db, sql, -1, &query, NULL));
    for (int i = 0; ok && types[i]; i++)
        ok = succeeded(store, bind(query, i + 1, types[i], arguments));
    if (ok)
        return query;
    sqlite3_finalize(query);
    return NULL;
}

sqlite3_stmt *ty_query(ty_database *store, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *query = prepare(store, sql, types, &arguments);
    va_end(arguments);
    return query;
}

bool ty_next_row(ty_database *store, sqlite3_stmt *query) {
    const int status = query ? sqlite3_step(query) : SQLITE_DONE;
    if (succeeded(store, status) && status == SQLITE_ROW)
        return true;
    sqlite3_finalize(query);
    return false;
}

int64_t ty_sql(ty_database *store, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *query = prepare(store, sql, types, &arguments);
    va_end(arguments);
    int64_t value = 0;
    while (ty_next_row(store, query))
        value = sqlite3_column_int64(query, 0);
    return value;
}

void ty_sql_text(ty_database *store, ty_text *out, const char *sql, const char *types, ...) {
    va_list arguments;
    va_start(arguments, types);
    sqlite3_stmt *query = prepare(store, sql, types, &arguments);
    va_end(arguments);
    while (ty_next_row(store, query))
        ty_text_add(out, ty_column_text(query, 0));
}

const char *ty_column_text(sqlite3_stmt *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

ty_span ty_column_span(sqlite3_stmt *query, int column) {
    const char *text = ty_column_text(query, column);
    return (ty_span){text, (size_t)sqlite3_column_bytes(query, column)};
}

void ty_database_set(ty_database *store, const char *key, const char *value) {
    ty_sql(store, "INSERT OR REPLACE INTO facts VALUES (?, ?)", "ss", key, value);
}

void ty_database_get(ty_database *store, const char *key, char *value, size_t size) {
    value[0] = '\0';
    sqlite3_stmt *query = ty_query(store, "SELECT value FROM facts WHERE key = ?", "s", key);
    while (ty_next_row(store, query))
        ty_span_copy(ty_column_span(query, 0), value, size);
}

void ty_database_set_number(ty_database *store, const char *key, uint64_t number) {
    char text[NUMBER_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, number);
    ty_database_set(store, key, text);
}

uint64_t ty_database_number(ty_database *store, const char *key) {
    char text[NUMBER_SIZE];
    uint64_t number = 0;
    ty_database_get(store, key, text, sizeof text);
    ty_span_to_unsigned(ty_span_of(text), &number);
    return number;
}

uint64_t ty_database_secret(ty_database *store, const char *key) {
    ty_sql(store, "INSERT OR IGNORE INTO facts VALUES (?, ?)", "sl", key, (int64_t)ty_fresh_seed());
    return ty_database_number(store, key);
}

static void run_script(ty_database *store, const char *sql) {
    if (store->error.kind == TY_OK)
        succeeded(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

static bool is_empty(ty_database *store) {
    return ty_sql(store, "SELECT count(*) FROM sqlite_master", "") == 0;
}

/* Makes or upgrades the tables in one transaction, unless another run was quicker. */
static void update_tables(ty_database *store) {
    /* With a write-ahead log a commit survives any kill, and costs no wait for the disk. */
    ty_sql(store, "PRAGMA journal_mode = WAL", "");
    ty_sql(store, "BEGIN IMMEDIATE", "");
    const bool is_format_1 = ty_sql(store, "PRAGMA user_version", "") == 1;
    if (is_format_1)
        run_script(store, ty_format_1_set_aside);
    run_script(store, ty_results_schema);
    if (is_format_1)
        run_script(store, ty_format_1_copy_back);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, TY_RESULTS_FORMAT);
    run_script(store, stamp);
    ty_sql(store, "COMMIT", "");
}

static bool connect_to(ty_database *store, const char *file, int flags) {
    if (!succeeded(store, sqlite3_open_v2(file, &store->db, SQLITE_OPEN_READWRITE | flags, NULL)))
        return false;
    sqlite3_busy_timeout(store->db, BUSY_MS);
    sqlite3_create_function(store->db, "pack", 1, SQLITE_UTF8, NULL, pack, NULL, NULL);
    sqlite3_create_function(store->db, "unpack", 1, SQLITE_UTF8, NULL, unpack, NULL, NULL);
    ty_sql(store, "PRAGMA synchronous = NORMAL", "");
    ty_sql(store, "PRAGMA cache_size = -512", ""); /* kilobytes */
    return true;
}

/* An older file that may not be written can still be read, by upgrading a temporary copy. */
static void switch_to_copy(ty_database *store) {
    sqlite3 *original = store->db;
    sqlite3_backup *copying = connect_to(store, "", SQLITE_OPEN_CREATE)
                                  ? sqlite3_backup_init(store->db, "main", original, "main")
                                  : NULL;
    if (copying)
        sqlite3_backup_step(copying, -1);
    succeeded(store, copying ? sqlite3_backup_finish(copying) : SQLITE_NOMEM);
    sqlite3_close(original);
}

static bool check_format(ty_database *store, ty_error *error) {
    const int64_t owner = ty_sql(store, "PRAGMA application_id", "");
    const int64_t format = ty_sql(store, "PRAGMA user_version", "");
    if (!ty_database_check(store, error))
        return false;
    if (owner == APPLICATION_ID && format <= TY_RESULTS_FORMAT)
        return true;
    if (owner == APPLICATION_ID)
        ty_reject(error, 0,
                  "these results have format %lld, from a newer Tileyard; this one reads %d",
                  (long long)format, TY_RESULTS_FORMAT);
    else
        ty_reject(error, 0, "this is not a results file; give --db a new name");
    return ty_error_in_file(error, store->path);
}

bool ty_database_open(ty_database *store, const char *path, bool create, ty_error *error) {
    *store = (ty_database){.path = path};
    /* With a folder in front, SQLite can't take the name for a URI or for ":memory:". */
    const ty_path file =
        ty_path_is_absolute(path) ? ty_path_of(ty_span_of(path)) : ty_path_join(".", path);
    if (create && !ty_folder_make(ty_path_parent(file.text).text, error))
        return false;
    if (connect_to(store, file.text, create ? SQLITE_OPEN_CREATE : 0) && create && is_empty(store))
        update_tables(store);
    if (!check_format(store, error))
        return false;
    if (ty_sql(store, "PRAGMA user_version", "") < TY_RESULTS_FORMAT) {
        if (!create && sqlite3_db_readonly(store->db, "main"))
            switch_to_copy(store);
        update_tables(store);
    }
    return ty_database_check(store, error);
}

bool ty_database_lock(ty_database *store, bool wait, bool *locked, ty_error *error) {
    const ty_locked outcome = ty_lock_take(&store->lock, store->path, wait);
    *locked = outcome == TY_LOCKED;
    return outcome != TY_LOCK_FAILED ||
           ty_file_fault(error, store->path, store->lock.is_open ? "lock" : "write");
}

bool ty_database_claim(ty_database *store, const char *kind, const char *game, ty_error *error) {
    char old_kind[TY_NAME_SIZE], old_game[TY_NAME_SIZE];
    ty_database_get(store, "kind", old_kind, sizeof old_kind);
    ty_database_get(store, "game", old_game, sizeof old_game);
    const bool in_use = ty_sql(store, "SELECT 1 FROM bots WHERE entered LIMIT 1", "");
    if (in_use && (strcmp(kind, old_kind) != 0 || strcmp(game, old_game) != 0)) {
        ty_reject(error, 0, "these are the results of a %s %s; give --db a new name", old_game,
                  old_kind);
        return ty_error_in_file(error, store->path);
    }
    ty_database_set(store, "kind", kind);
    ty_database_set(store, "game", game);
    return ty_database_check(store, error);
}

void ty_database_close(ty_database *store) {
    sqlite3_close(store->db);
    ty_lock_release(
        &store->lock); /* only now: closing any handle of the file drops SQLite's locks */
    store->db = NULL;
}
