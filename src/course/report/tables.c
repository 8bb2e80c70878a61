#include "course/report/pages.h"

#include <math.h>

enum {
    SHADES = 4,             /* to each side of an even score */
    MOST_CROSSED_BOTS = 100 /* nobody could read a larger square, and a browser would crawl */
};

typedef struct interval {
    double low, middle, high;
} interval;

static interval interval_of(const ty_standings *standings, const ty_standing *row) {
    if (standings->has_marks)
        return (interval){row->mark.low, row->mark.mark, row->mark.high};
    if (!ty_is_solo(standings->game))
        return (interval){row->rating.low, row->rating.elo, row->rating.high};
    return (interval){100 * fmax(0, row->score - row->score_margin), 100 * row->score,
                      100 * fmin(1, row->score + row->score_margin)};
}

static interval axis_of(const ty_standings *standings) {
    if (ty_is_solo(standings->game) || standings->has_marks)
        return (interval){0, 50, 100};
    interval axis = {TY_AVERAGE_ELO - 1, TY_AVERAGE_ELO, TY_AVERAGE_ELO + 1};
    for (int i = 0; i < standings->ranked; i++) {
        axis.low = fmin(axis.low, standings->rows[i].rating.low);
        axis.high = fmax(axis.high, standings->rows[i].rating.high);
    }
    return axis;
}

static double percent_along(interval axis, double value) {
    return 100 * (value - axis.low) / (axis.high - axis.low);
}

static void add_name(const ty_site *site, int index, ty_text *out) {
    const ty_standing *row = &site->standings->rows[index];
    ty_site_link_bot(site, index, out);
    if (row->newer_problem.length && !row->problem.length)
        ty_text_add(out, " <span class=\"tag lost\">older version</span>");
    ty_text_add(out, row->fixed ? " <span class=\"tag\">fixed</span>" : "");
}

static void add_standing(const ty_site *site, int index, interval axis, ty_text *out) {
    const ty_standing *row = &site->standings->rows[index];
    const bool solo = ty_is_solo(site->standings->game);
    const interval own = interval_of(site->standings, row);
    ty_html(out, row->rank ? "<tr><td class=\"rank\">$i" : "<tr><td>", row->rank);
    ty_text_add(out, "<th scope=\"row\">");
    add_name(site, index, out);
    if (site->standings->round_count > 1)
        ty_page_trend(site, row, out);
    ty_html(out, solo ? "<td class=\"strong\">$1%" : "<td class=\"strong\">$0", own.middle);
    ty_html(out,
            "<td class=\"bar\"><div role=\"img\" aria-label=\"$0 to $0\" title=\"$0 to $0\">"
            "<s style=\"left:$1%\"></s><i style=\"left:$1%;right:$1%\"></i>"
            "<b style=\"left:$1%\"></b></div>",
            own.low, own.high, own.low, own.high, percent_along(axis, axis.middle),
            percent_along(axis, own.low), 100 - percent_along(axis, own.high),
            percent_along(axis, own.middle));
    ty_html(out, "<td>$i<td>$1<td>$i", row->games, row->points, row->wins);
    if (!solo)
        ty_html(out, "<td>$i", row->draws);
    ty_html(out, "<td>$i<td class=\"$t\">$i\n", row->losses, row->faults ? "bad" : "faint",
            row->faults);
}

static void explain_marks(const ty_standings *standings, ty_text *out) {
    ty_text_add(out, "The opponents and their weights are");
    for (int i = 0, listed = 0; i < standings->ranked; i++)
        if (standings->rows[i].fixed) {
            ty_text_add(out, listed++ ? ", " : " ");
            ty_html(out, "<a href=\"bots/$i.html\">$t</a>", i + 1, standings->rows[i].shown);
            ty_text_printf(out, " (%g)", standings->rows[i].weight);
        }
    ty_text_add(out, ". The untouched starter gets 0, and winning every game gets 100.");
    if (standings->starter.count > 1)
        ty_html(out, " The starter takes $0% of the weighted points.",
                100 * (1 - ty_mean_loss(&standings->starter)));
}

void ty_page_standings(const ty_site *site, ty_text *out) {
    const ty_standings *standings = site->standings;
    const bool solo = ty_is_solo(standings->game);
    const interval axis = axis_of(standings);
    if (standings->ranked == 0)
        return;
    ty_text_add(out, "<div class=\"card\"><table>\n<thead><tr><th>#<th class=\"left\">Bot");
    ty_text_add(out, standings->round_count > 1 ? "<th>Places<th class=\"left\">History" : "");
    ty_html(out,
            "<th>$t<th class=\"axis\"><div><span>$0</span>95% interval<span>$0</span></div>"
            "<th>Games<th>Points<th>Won",
            solo                   ? "Score"
            : standings->has_marks ? "Mark"
                                   : "Elo",
            axis.low, axis.high);
    ty_text_add(out, solo ? "" : "<th>Drawn");
    ty_text_add(out, "<th>Lost<th>Faults\n<tbody>\n");
    for (int i = 0; i < standings->ranked; i++)
        if (!standings->has_marks || !standings->rows[i].fixed)
            add_standing(site, i, axis, out);
    ty_text_add(out, "</table></div>\n<p class=\"note\">");
    if (standings->has_marks)
        explain_marks(standings, out);
    else
        ty_text_add(out,
                    solo ? "A win scores the least possible cost divided by the bot's own, and "
                           "a loss nothing, so 100% is perfect play."
                         : "Ratings are a Bradley-Terry fit around an average of 1500. Where two "
                           "bars overlap by much, these games don't settle which bot is stronger.");
    ty_text_add(out, "</p>\n");
}

static void add_cell(ty_tally cell, bool as_share, ty_text *out) {
    if (cell.games == 0) {
        ty_text_add(out, "<td class=\"none\">");
        return;
    }
    const double score = cell.points / cell.games;
    const int shade = (int)lround((2 * score - 1) * SHADES);
    ty_html(out, "<td class=\"$t$i\" title=\"$1 of $i\">", shade < 0 ? "down" : "up",
            shade < 0 ? -shade : shade, cell.points, cell.games);
    if (as_share)
        ty_html(out, "$0%", 100 * score);
    else if (cell.points == floor(cell.points))
        ty_html(out, "$0", cell.points);
    else
        ty_html(out, cell.points < 1 ? "½" : "$0½", floor(cell.points));
}

/* In a gauntlet the submissions only meet the fixed bots. */
static bool has_column(const ty_standings *standings, int column) {
    return !standings->gauntlet || standings->rows[column].fixed;
}

void ty_page_cross_table(const ty_site *site, ty_text *out) {
    const ty_standings *standings = site->standings;
    const bool solo = ty_is_solo(standings->game), numbered = !solo && !standings->gauntlet;
    if (standings->ranked == 0 || (numbered && standings->ranked > MOST_CROSSED_BOTS))
        return;
    ty_html(out, "<h2>$t</h2>\n<div class=\"card fit\"><table class=\"cross\">\n<thead><tr><td>",
            solo ? "Scores by level" : "Cross table");
    for (int column = 0; column < standings->columns; column++) {
        const char *name = solo ? standings->level_names[column] : standings->rows[column].shown;
        if (numbered)
            ty_html(out, "<th title=\"$t\">$i", name, column + 1);
        else if (has_column(standings, column))
            ty_html(out, "<th>$t", name);
    }
    ty_text_add(out, "\n<tbody>\n");
    for (int row = 0; row < standings->ranked; row++) {
        if (standings->gauntlet && standings->rows[row].fixed)
            continue;
        ty_html(out,
                numbered ? "<tr><th scope=\"row\"><small>$i</small>" : "<tr><th scope=\"row\">",
                row + 1);
        add_name(site, row, out);
        for (int column = 0; column < standings->columns; column++)
            if (has_column(standings, column))
                add_cell(standings->cells[row * standings->columns + column],
                         solo || standings->has_marks || standings->has_budget, out);
        ty_text_add_char(out, '\n');
    }
    ty_text_add(out, "</table></div>\n");
    if (!solo)
        ty_text_add(out, "<p class=\"note\">What each row took from each column.</p>\n");
}

void ty_page_unranked(const ty_site *site, ty_text *out) {
    const ty_standings *standings = site->standings;
    if (standings->ranked == standings->count)
        return;
    ty_text_add(out, "<h2>Not ranked</h2>\n<div class=\"card\"><table>\n");
    for (int i = standings->ranked; i < standings->count; i++) {
        ty_text_add(out, "<tr><th scope=\"row\">");
        add_name(site, i, out);
        ty_html(out, "<td class=\"left bad wide\">$t\n",
                ty_text_string(&standings->rows[i].problem));
    }
    ty_text_add(out, "</table></div>\n");
}
