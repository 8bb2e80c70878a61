#include "course/store/database.h"

#include <string.h>

#include "runner/packing.h"
#include "runner/paths.h"
#include "system/files.h"

enum { APPLICATION_ID = 0x54595244 /* TYRD */, BUSY_MS = 60000 };

/* Nothing is ever deleted. A changed submission is a new bot and changed conditions make new
 * boards, so `entered` and `active` say which stored games count. */
static const char schema[] =
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);\n"
    "CREATE TABLE bots (\n"
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL, hash TEXT NOT NULL,\n"
    "  entered INTEGER NOT NULL DEFAULT 0, fixed INTEGER NOT NULL DEFAULT 0,\n"
    "  problem TEXT, detail TEXT, -- why it can't play\n"
    "  trial TEXT, fingerprint TEXT, resembles TEXT, -- how it played in the trial games\n"
    "  UNIQUE (name, hash));\n"
    "CREATE TABLE levels (id INTEGER PRIMARY KEY, name TEXT NOT NULL, text TEXT NOT NULL UNIQUE);\n"
    "CREATE TABLE boards ( -- a level, a seed and the conditions of play\n"
    "  id INTEGER PRIMARY KEY, level INTEGER NOT NULL REFERENCES levels,\n"
    "  seed INTEGER NOT NULL, conditions TEXT NOT NULL, optimum INTEGER,\n"
    "  active INTEGER NOT NULL DEFAULT 0, UNIQUE (level, seed, conditions));\n"
    "CREATE TABLE games ( -- in a solo game `second` is 0\n"
    "  id INTEGER PRIMARY KEY, board INTEGER NOT NULL REFERENCES boards,\n"
    "  first INTEGER NOT NULL REFERENCES bots, second INTEGER NOT NULL,\n"
    "  steps INTEGER NOT NULL, cost INTEGER NOT NULL, UNIQUE (board, first, second));\n"
    "CREATE TABLE sides ( -- `outcome` is 2 for a win, 1 for a draw and 0 for a loss\n"
    "  game INTEGER NOT NULL REFERENCES games, team INTEGER NOT NULL,\n"
    "  bot INTEGER NOT NULL REFERENCES bots, outcome INTEGER NOT NULL, faults INTEGER NOT NULL,\n"
    "  forfeited INTEGER NOT NULL, trouble TEXT NOT NULL,\n"
    "  PRIMARY KEY (bot, game)) WITHOUT ROWID;\n"
    "CREATE TABLE replays (game INTEGER PRIMARY KEY REFERENCES games, gzip BLOB NOT NULL);\n"
    "CREATE TABLE logs (\n"
    "  game INTEGER NOT NULL REFERENCES games, team INTEGER NOT NULL,\n"
    "  faults_gzip BLOB NOT NULL, log_gzip BLOB NOT NULL, PRIMARY KEY (game, team));\n"
    "CREATE VIEW results AS -- a row for each side of each game that counts\n"
    "  SELECT sides.*, rival.id AS rival, boards.level, boards.id AS board, steps, cost, optimum,\n"
    "    outcome / 2.0 * coalesce(min(1.0, 1.0 * optimum / cost), 1) AS points\n"
    "  FROM sides JOIN games ON games.id = game JOIN boards ON boards.id = board\n"
    "    JOIN bots AS own ON own.id = bot\n"
    "    LEFT JOIN bots AS rival ON rival.id = first + second - bot\n"
    "  WHERE active AND own.entered AND own.problem IS NULL AND (second = 0 OR\n"
    "    rival.entered AND rival.problem IS NULL AND (own.fixed != rival.fixed OR\n"
    "      NOT EXISTS (SELECT 1 FROM bots WHERE entered AND fixed)));\n";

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
    if (status == SQLITE_NOTADB)
        ty_reject(&store->error, 0, "this is not a results file; give --db a new name");
    else if (status == SQLITE_CANTOPEN)
        ty_reject(&store->error, 0, "can't open it: %s", strerror(sqlite3_system_errno(store->db)));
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

static bool is_empty(ty_database *store) {
    return ty_sql(store, "SELECT count(*) FROM sqlite_master", "") == 0;
}

static void make_tables(ty_database *store) {
    /* With a write-ahead log a commit survives any kill, and costs no wait for the disk. */
    ty_sql(store, "PRAGMA journal_mode = WAL", "");
    ty_sql(store, "BEGIN IMMEDIATE", "");
    if (is_empty(store) && store->error.kind == TY_OK) { /* unless another run was quicker */
        ty_text sql = {0};
        ty_text_printf(&sql, "%s PRAGMA application_id = %d; PRAGMA user_version = %d;", schema,
                       APPLICATION_ID, TY_RESULTS_FORMAT);
        succeeded(store, sqlite3_exec(store->db, ty_text_string(&sql), NULL, NULL, NULL));
        ty_text_free(&sql);
    }
    ty_sql(store, "COMMIT", "");
}

bool ty_database_open(ty_database *store, const char *path, bool create, ty_error *error) {
    *store = (ty_database){.path = path};
    /* With a folder in front, SQLite can't take the name for a URI or for ":memory:". */
    const ty_path file = ty_path_join(path[0] == '/' ? "" : ".", path + (path[0] == '/'));
    if (create)
        ty_folder_make(ty_path_parent(file.text).text, NULL);
    const int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
    if (!succeeded(store, sqlite3_open_v2(file.text, &store->db, flags, NULL)))
        return ty_database_check(store, error);
    sqlite3_busy_timeout(store->db, BUSY_MS);
    sqlite3_create_function(store->db, "pack", 1, SQLITE_UTF8, NULL, pack, NULL, NULL);
    sqlite3_create_function(store->db, "unpack", 1, SQLITE_UTF8, NULL, unpack, NULL, NULL);
    ty_sql(store, "PRAGMA synchronous = NORMAL", "");
    ty_sql(store, "PRAGMA cache_size = -512", ""); /* kilobytes */
    if (create && is_empty(store))
        make_tables(store);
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
    return ty_error_in_file(error, path);
}

void ty_database_close(ty_database *store) {
    sqlite3_close(store->db);
    store->db = NULL;
}
