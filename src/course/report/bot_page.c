/* A bot's page: in public, or with its logs and notes in its student's own bundle. */

#include "base/base64.h"
#include "course/report/pages.h"
#include "runner/packing.h"

enum { FEWEST_LOGS = 20, MAX_LISTED_GAMES = 2000, MAX_LINKED_BYTES = 1 << 20 };
enum {
    GAME,
    TEAM,
    RIVAL,
    LEVEL,
    OUTCOME,
    POINTS,
    STEPS,
    COST,
    OPTIMUM,
    FAULTS,
    FORFEITED,
    TROUBLE
};

typedef struct page {
    const ty_site *site;
    const ty_standing *row;
    const char *bundle; /* its folder, or NULL for the public page */
    ty_text html;
} page;

static const char *rival_name(const page *writing, sqlite3_stmt *game) {
    const ty_standings *standings = writing->site->standings;
    const int row = ty_standings_find(standings, sqlite3_column_int64(game, RIVAL));
    return row < 0 ? "" : standings->rows[row].shown;
}

/* The link carries the whole replay, since a page opened from disk may fetch nothing. */
static bool add_replay(page *writing, sqlite3_stmt *game, ty_error *error) {
    const char *root = writing->bundle ? "" : "../";
    const int team = sqlite3_column_int(game, TEAM) != 0;
    ty_shown_replay shown = {
        .game = sqlite3_column_int64(game, GAME), .bundle = writing->bundle, .team = team};
    shown.names[team] = writing->row->shown;
    shown.names[!team] = rival_name(writing, game);
    ty_text replay = {0}, packed = {0};
    ty_path name;
    const bool ok = ty_replay_publish(writing->site, &shown, &replay, &name, error);
    if (ok && writing->site->player.length &&
        ty_gzip((ty_span){replay.data, replay.length}, &packed) &&
        packed.length < MAX_LINKED_BYTES) {
        ty_html(&writing->html, "<a class=\"watch\" href=\"$t" TY_PLAYER_FILE "#replay=", root);
        ty_base64_encode(&writing->html, (ty_span){packed.data, packed.length}, TY_BASE64_FOR_URLS);
        ty_text_add(&writing->html, "\">Watch</a> ");
    }
    ty_html(&writing->html, "<a href=\"$t$t\" download>file</a>", root, name.text);
    ty_text_free(&replay);
    ty_text_free(&packed);
    return ok;
}

static void add_logs(page *writing, sqlite3_stmt *game, bool unfolded) {
    ty_database *store = writing->site->store;
    sqlite3_stmt *query = ty_query(
        store, "SELECT unpack(faults_gzip), unpack(log_gzip) FROM logs WHERE game = ? AND team = ?",
        "li", (int64_t)sqlite3_column_int64(game, GAME), sqlite3_column_int(game, TEAM));
    while (ty_next_row(store, query)) {
        const char *faults = ty_column_text(query, 0), *log = ty_column_text(query, 1);
        ty_html(&writing->html,
                "<tr class=\"logs\"><td colspan=\"8\"><details$t><summary>$t</summary>",
                unfolded && faults[0] ? " open" : "", faults[0] ? "Faults and log" : "Log");
        if (faults[0])
            ty_html(&writing->html, "<pre class=\"bad\">$t</pre>", faults);
        if (log[0])
            ty_html(&writing->html, "<pre>$t</pre>", log);
        ty_text_add(&writing->html, "</details>\n");
    }
}

static void add_game(page *writing, sqlite3_stmt *game) {
    static const char *const outcomes[] = {"lost", "drawn", "won"};
    const ty_game *rules = writing->site->standings->game;
    const char *outcome = outcomes[(unsigned)sqlite3_column_int(game, OUTCOME) % 3];
    ty_text *out = &writing->html;
    ty_html(out, "<tr><td class=\"faint\">$t<td class=\"left\">$t", ty_column_text(game, GAME),
            ty_column_text(game, LEVEL));
    if (ty_is_solo(rules))
        ty_html(out, "<td>$t of $t<td>$0%", ty_column_text(game, COST),
                ty_column_text(game, OPTIMUM), 100 * sqlite3_column_double(game, POINTS));
    else
        ty_html(out, "<td class=\"left\">$t<td class=\"left\"><bdi>$t</bdi>",
                rules->teams[sqlite3_column_int(game, TEAM) != 0], rival_name(writing, game));
    ty_html(out, "<td class=\"left\"><span class=\"tag $t\">$t</span><td>$t<td class=\"left bad\">",
            outcome, sqlite3_column_int(game, FORFEITED) ? "forfeited" : outcome,
            ty_column_text(game, STEPS));
    if (sqlite3_column_int(game, FAULTS))
        ty_html(out, "$t ($t)", ty_column_text(game, TROUBLE), ty_column_text(game, FAULTS));
    ty_text_add(out, "<td class=\"left\">");
}

static bool add_games(page *writing, ty_error *error) {
    const ty_site *site = writing->site;
    ty_text_add(
        &writing->html,
        "<h2>Games</h2>\n<div class=\"card\"><table>\n<thead><tr><th>#<th class=\"left\">Level");
    ty_text_add(&writing->html, ty_is_solo(site->standings->game)
                                    ? "<th>Cost and optimum<th>Score"
                                    : "<th class=\"left\">As<th class=\"left\">Against");
    ty_text_add(&writing->html, "<th class=\"left\">Result<th>Steps<th class=\"left\">Faults"
                                "<th class=\"left\">Replay\n<tbody>\n");
    sqlite3_stmt *games = ty_query(
        site->store,
        "SELECT game, team, rival, name, outcome, points, steps, cost, optimum, faults, forfeited,"
        " trouble FROM results JOIN levels ON levels.id = level WHERE bot = ?"
        " ORDER BY forfeited DESC, faults > 0 DESC, points, board, rival, team LIMIT ?",
        "li", writing->row->id,
        site->replays > MAX_LISTED_GAMES ? site->replays : MAX_LISTED_GAMES);
    for (int index = 0; ty_next_row(site->store, games); index++) {
        add_game(writing, games);
        if (index < site->replays && !add_replay(writing, games, error)) {
            sqlite3_finalize(games);
            return false;
        }
        ty_text_add_char(&writing->html, '\n');
        if (writing->bundle && (index < site->replays || index < FEWEST_LOGS))
            add_logs(writing, games, index == 0);
    }
    ty_html(&writing->html,
            "</table></div>\n<p class=\"note\">Games with faults come first, and then the worst "
            "results.$t</p>\n",
            writing->bundle ? "" : " Logs and notes are only in the author's own bundle.");
    ty_page_script(&writing->html, "watch.js");
    return ty_database_check(site->store, error);
}

static void add_troubles(page *writing) {
    ty_database *store = writing->site->store;
    if (writing->row->faults == 0)
        return;
    ty_text_add(&writing->html,
                "<h2>Faults</h2>\n<div class=\"card fit\"><table>\n<thead><tr>"
                "<th class=\"left\">Kind<th>Games<th>Faults<th>Forfeits\n<tbody>\n");
    sqlite3_stmt *query =
        ty_query(store,
                 "SELECT trouble, count(*), sum(faults), sum(forfeited)"
                 " FROM results WHERE bot = ? AND faults GROUP BY 1 ORDER BY 2 DESC",
                 "l", writing->row->id);
    while (ty_next_row(store, query))
        ty_html(&writing->html, "<tr><th scope=\"row\" class=\"bad\">$t<td>$t<td>$t<td>$t\n",
                ty_column_text(query, 0), ty_column_text(query, 1), ty_column_text(query, 2),
                ty_column_text(query, 3));
    ty_text_add(&writing->html, "</table></div>\n");
}

static void add_figures(page *writing) {
    const ty_standing *row = writing->row;
    ty_text *out = &writing->html;
    ty_text_add(out, "<dl>");
    if (row->rank)
        ty_page_figure(out, "Rank", "%d", row->rank);
    if (writing->site->standings->has_marks && !row->fixed)
        ty_page_figure(out, "Mark, with its 95% interval", "%.0f (%.0f to %.0f)", row->mark.mark,
                       row->mark.low, row->mark.high);
    else if (ty_is_solo(writing->site->standings->game))
        ty_page_figure(out, "Score", "%.1f%%", 100 * row->score);
    else
        ty_page_figure(out, "Elo", "%.0f ± %.0f", row->rating.elo,
                       row->rating.high - row->rating.elo);
    ty_page_figure(out, "Won, drawn, lost", "%d – %d – %d", row->wins, row->draws, row->losses);
    ty_page_figure(out, "Faults", "%d", row->faults);
    ty_text_add(out, "</dl>\n");
}

/* Says why the latest version didn't play, if it didn't. */
static void add_problem(page *writing) {
    const ty_standing *row = writing->row;
    if (row->problem.length)
        ty_html(&writing->html,
                "<p>This submission <strong class=\"bad\">$t</strong>, so it played no "
                "games.</p>\n",
                row->problem.data);
    else if (row->newer_problem.length)
        ty_html(&writing->html,
                "<p class=\"warning\">The new version <strong>$t</strong>, so the last working "
                "version played in its place.</p>\n",
                row->newer_problem.data);
    else
        return;
    ty_html(&writing->html,
            writing->bundle ? "<div class=\"card\"><pre>$t</pre></div>\n"
                            : "<p class=\"note\">The details are in its author's own bundle.</p>\n",
            ty_text_string(&row->detail));
}

bool ty_bot_page_write(const ty_site *site, int index, const char *bundle, ty_error *error) {
    const ty_standing *row = &site->standings->rows[index];
    page writing = {.site = site, .row = row, .bundle = bundle};
    ty_site_page_open(site, bundle ? row->name : row->shown, bundle ? NULL : "../index.html",
                      &writing.html);
    if (bundle && site->standings->anonymous)
        ty_html(&writing.html, "<p>In the standings this bot is <strong>$t</strong>.</p>\n",
                row->alias);
    if (bundle && row->late)
        ty_text_add(&writing.html, "<p>The course site shows this submission as late.</p>\n");
    add_problem(&writing);
    if (!row->problem.length)
        add_figures(&writing);
    ty_page_history(site, row, &writing.html);
    add_troubles(&writing);
    if (!row->problem.length && !add_games(&writing, error)) {
        ty_text_free(&writing.html);
        return false;
    }
    char public_name[32];
    snprintf(public_name, sizeof public_name, "bots/%d.html", index + 1);
    const ty_path own_name = ty_path_join(bundle ? bundle : "", "index.html");
    return ty_page_close(&writing.html, site->folder, bundle ? own_name.text : public_name, error);
}
