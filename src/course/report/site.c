#include "course/report/site.h"

#include <inttypes.h>

#include "course/report/class_notes.h"
#include "course/report/pages.h"
#include "course/report/summary.h"
#include "system/clock.h"

static const char *format_name(const ty_standings *standings) {
    if (standings->gauntlet)
        return standings->has_marks ? "Marks" : "Gauntlet";
    return standings->has_budget ? "Chosen pairs" : "Round robin";
}

static void add_overview(const ty_site *site, ty_text *out) {
    const ty_standings *standings = site->standings;
    ty_text_add(out, "<dl>");
    int submissions = 0;
    for (int i = 0; i < standings->count; i++)
        submissions += !standings->rows[i].fixed;
    ty_page_figure(out, "Bots", "%d", submissions);
    if (standings->unplayed)
        ty_page_figure(out, "Games so far", "%" PRId64 " of %" PRId64, standings->games,
                       standings->games + standings->unplayed);
    else
        ty_page_figure(out, "Games", "%" PRId64, standings->games);
    if (standings->level_count == 1)
        ty_page_figure(out, "Level", "%s", standings->level_names[0]);
    else
        ty_page_figure(out, "Levels", "%d", standings->level_count);
    if (!ty_is_solo(standings->game))
        ty_page_figure(out, "Format", "%s", format_name(standings));
    if (standings->round_count)
        ty_page_figure(out, "Round", "%d of %d", standings->round + 1, standings->round_count);
    ty_text_add(out, "</dl>\n");
}

static bool write_index(const ty_site *site, ty_error *error) {
    ty_text page = {0};
    ty_site_page_open(site, "Standings", NULL, &page);
    add_overview(site, &page);
    if (site->standings->bracket.size)
        ty_text_add(&page, "<p><a class=\"button\" href=\"final.html\">Watch the final</a></p>\n");
    ty_page_standings(site, &page);
    ty_page_changes(site, &page);
    ty_page_cross_table(site, &page);
    ty_page_unranked(site, &page);
    ty_html(&page, "<p class=\"note\">Played under $t.</p>\n", site->standings->conditions);
    return ty_page_close(&page, site->folder, "index.html", error);
}

static void add_student(const ty_site *site, const ty_standing *row, ty_text *page) {
    ty_text reason = {0};
    if (row->problem.length || row->newer_problem.length)
        ty_standing_reason(row, &reason);
    else if (row->forfeits)
        ty_text_printf(&reason, "forfeited %d of %d games", row->forfeits, row->games);
    ty_html(page, row->rank ? "<tr><td class=\"rank\">$i" : "<tr><td>", row->rank);
    ty_html(page, "<th scope=\"row\"><a href=\"students/$u/index.html\"><bdi>$t</bdi></a>",
            ty_student_folder(row->name).text, row->name);
    ty_text_add(page, row->late ? " <span class=\"tag\">late</span>" : "");
    if (site->standings->anonymous)
        ty_html(page, "<td class=\"left\">$t", row->alias);
    ty_html(page, "<td class=\"left wide bad\">$t<td class=\"left wide flag\">$t\n",
            ty_text_string(&reason), ty_text_string(&row->flags));
    ty_text_free(&reason);
}

static bool write_organisers_page(const ty_site *site, ty_error *error) {
    ty_text page = {0};
    ty_site_page_open(site, "For the organiser", "../index.html", &page);
    ty_html(&page,
            "<p>Keep this folder to yourself. Each name leads to that student's own bundle, a "
            "folder under <code>students/</code> that you can send as it is.</p>\n"
            "<div class=\"card\"><table>\n<thead><tr><th>#<th class=\"left\">Submission");
    ty_text_add(&page, site->standings->anonymous ? "<th class=\"left\">Shown as" : "");
    ty_text_add(&page, "<th class=\"left\">Problem<th class=\"left\">Worth a look\n<tbody>\n");
    for (int i = 0; i < site->standings->count; i++)
        if (!site->standings->rows[i].fixed)
            add_student(site, &site->standings->rows[i], &page);
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, site->standings->master);
    ty_html(&page,
            "</table></div>\n<p class=\"note\">A flag is a reason to read the code, and no proof: "
            "two students may have had the same idea, or the same help. The master seed is "
            "$t.</p>\n",
            seed);
    ty_class_notes_write_html(site->store, site->gradebook, &page);
    return ty_page_close(&page, site->folder, "private/index.html", error);
}

static bool write_player(const ty_site *site, const char *name, ty_error *error) {
    return site->player.length == 0 ||
           ty_report_folder_write_player(site->folder, name, site->player, error);
}

static bool write_bundle(const ty_site *site, int index, ty_error *error) {
    const ty_standing *row = &site->standings->rows[index];
    if (row->fixed)
        return true;
    const ty_path bundle = ty_path_join("private/students", ty_student_folder(row->name).text);
    return (row->games == 0 ||
            write_player(site, ty_path_join(bundle.text, TY_PLAYER_FILE).text, error)) &&
           ty_bot_page_write(site, index, bundle.text, error);
}

bool ty_site_write(const ty_site *site, ty_error *error) {
    bool ok = write_player(site, TY_PLAYER_FILE, error) && write_index(site, error) &&
              write_organisers_page(site, error) &&
              (!site->standings->bracket.size || ty_final_page_write(site, error));
    for (int i = 0; ok && i < site->standings->count; i++) {
        ok = (!ty_interrupted() || ty_fail(error, "interrupted")) &&
             ty_bot_page_write(site, i, NULL, error) && write_bundle(site, i, error);
        if (site->progress)
            site->progress(site->context, "writing the report", i + 1, site->standings->count);
    }
    return ok;
}
