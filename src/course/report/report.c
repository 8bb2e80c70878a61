#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "course/report/pages.h"
#include "system/clock.h"
#include "system/files.h"

/* All that a report consists of. An earlier one's parts are removed, so that an anonymous report
 * keeps no page with a name on it. */
static const char *const parts[] = {"index.html", TY_PLAYER_FILE, "bots", "replays", "private"};

bool ty_site_check(const char *folder, ty_error *error) {
    if (ty_path_exists(folder) && !ty_is_folder(folder))
        return ty_reject(error, 0, "%s is a file; --report needs a folder", folder);
    if (ty_path_exists(ty_path_join(folder, TY_REPORT_MARK).text))
        return true;
    for (int i = 0; i < TY_COUNT(parts); i++)
        if (ty_path_exists(ty_path_join(folder, parts[i]).text))
            return ty_reject(error, 0,
                             "a report would replace %s/%s; give --report a folder of its own",
                             folder, parts[i]);
    return true;
}

static bool make_folders(const ty_site *site, ty_error *error) {
    static const char mark[] = "format: 1\n";
    if (!ty_site_check(site->folder, error) || !ty_folder_make(site->folder, error) ||
        !ty_file_write(ty_path_join(site->folder, TY_REPORT_MARK).text, mark, sizeof mark - 1,
                       error))
        return false;
    for (int i = 0; i < TY_COUNT(parts); i++)
        ty_tree_remove(ty_path_join(site->folder, parts[i]).text);
    /* Closed to other users, a web server among them. */
    mkdir(ty_path_join(site->folder, "private").text, S_IRWXU);
    return ty_folder_make(ty_path_join(site->folder, "bots").text, error) &&
           ty_folder_make(ty_path_join(site->folder, "replays").text, error) &&
           ty_folder_make(ty_path_join(site->folder, "private/students").text, error);
}

/* A link where the file system has them, so that a hundred bundles share one copy. */
static bool place_player(const ty_site *site, const char *folder, ty_error *error) {
    const ty_path path = ty_path_join(folder, TY_PLAYER_FILE);
    return site->player.length == 0 ||
           link(ty_path_join(site->folder, TY_PLAYER_FILE).text, path.text) == 0 ||
           ty_file_write(path.text, site->player.data, site->player.length, error);
}

static void add_overview(const ty_site *site, ty_text *out) {
    const ty_standings *standings = site->standings;
    ty_text_add(out, "<dl>");
    ty_page_figure(out, "Bots", "%d", standings->count);
    if (standings->games < standings->planned)
        ty_page_figure(out, "Games so far", "%" PRId64 " of %" PRId64, standings->games,
                       standings->planned);
    else
        ty_page_figure(out, "Games", "%" PRId64, standings->games);
    if (standings->level_count == 1)
        ty_page_figure(out, "Level", "%s", standings->level_names[0]);
    else
        ty_page_figure(out, "Levels", "%d", standings->level_count);
    if (!ty_is_solo(standings->game))
        ty_page_figure(out, "Format", standings->gauntlet ? "Gauntlet" : "Round robin");
    ty_text_add(out, "</dl>\n");
}

static bool write_index(const ty_site *site, ty_error *error) {
    ty_text page = {0};
    ty_page_open(site, "Standings", NULL, &page);
    add_overview(site, &page);
    ty_page_tables(site, &page);
    ty_html(&page, "<p class=\"note\">Played under $t.</p>\n", site->standings->conditions);
    return ty_page_close(&page, site->folder, "index.html", error);
}

static void add_student(const ty_site *site, const ty_standing *row, ty_text *page) {
    ty_text reason = {0};
    if (row->problem.length)
        ty_standing_reason(row, &reason);
    else if (row->forfeits)
        ty_text_printf(&reason, "forfeited %d of %d games", row->forfeits, row->games);
    ty_html(page, row->rank ? "<tr><td class=\"rank\">$i" : "<tr><td>", row->rank);
    ty_html(page, "<th scope=\"row\"><a href=\"students/$u/index.html\"><bdi>$t</bdi></a>",
            row->name, row->name);
    if (site->standings->anonymous)
        ty_html(page, "<td class=\"left\">$t", row->alias);
    ty_html(page, "<td class=\"left wide bad\">$t<td class=\"left wide flag\">$t\n",
            ty_text_string(&reason), ty_text_string(&row->flags));
    ty_text_free(&reason);
}

static bool write_organisers_page(const ty_site *site, ty_error *error) {
    ty_text page = {0};
    ty_page_open(site, "For the organiser", "../index.html", &page);
    ty_html(&page,
            "<p>Keep this folder to yourself. Each name leads to that student's own bundle, a "
            "folder under <code>students/</code> that you can send as it is.</p>\n"
            "<div class=\"card\"><table>\n<thead><tr><th>#<th class=\"left\">Submission");
    ty_text_add(&page, site->standings->anonymous ? "<th class=\"left\">Shown as" : "");
    ty_text_add(&page, "<th class=\"left\">Problem<th class=\"left\">Worth a look\n<tbody>\n");
    for (int i = 0; i < site->standings->count; i++)
        if (!site->standings->rows[i].fixed)
            add_student(site, &site->standings->rows[i], &page);
    ty_html(&page,
            "</table></div>\n<p class=\"note\">A flag is a reason to read the code, and no proof: "
            "untouched starters play alike, and so may two perfect solvers. The master seed is "
            "$t.</p>\n",
            site->standings->seed);
    return ty_page_close(&page, site->folder, "private/index.html", error);
}

static bool write_bundle(const ty_site *site, int index, ty_error *error) {
    const ty_standing *row = &site->standings->rows[index];
    if (row->fixed)
        return true;
    if (strchr(row->name, '/') || row->name[0] == '.' || !row->name[0])
        return ty_reject(error, 0, "%s holds a bot whose name is no file name", site->store->path);
    const ty_path bundle =
        ty_path_join(ty_path_join(site->folder, "private/students").text, row->name);
    return ty_folder_make(ty_path_join(bundle.text, row->games ? "replays" : ".").text, error) &&
           (row->games == 0 || place_player(site, bundle.text, error)) &&
           ty_bot_page_write(site, index, bundle.text, error);
}

bool ty_site_write(const ty_site *site, ty_error *error) {
    bool ok = make_folders(site, error) && place_player(site, site->folder, error) &&
              write_index(site, error) && write_organisers_page(site, error);
    for (int i = 0; ok && i < site->standings->count; i++) {
        ok = (!ty_interrupted() || ty_fail(error, "interrupted")) &&
             ty_bot_page_write(site, i, NULL, error) && write_bundle(site, i, error);
        if (site->progress)
            site->progress(site->context, "writing the report", i + 1, site->standings->count);
    }
    return ok;
}
