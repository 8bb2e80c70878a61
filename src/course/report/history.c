/* A season on the pages: each entrant's history as a chart, and what changed. */
#include "course/report/pages.h"

#include <math.h>

enum { MOST_LABELS = 8, MOST_DOTS = 40, MOVERS = 3 };

/* A chart's drawing area, and the values at its foot and its top. */
typedef struct chart {
    double left, top, width, height;
    double low, high;
} chart;

/* Charts show a solo game's score, the mark where there are marks, and otherwise the Elo. False if
 * the round has no such value. */
static bool value_of(const ty_standings *standings, const ty_round_result *result, double *value) {
    *value = ty_is_solo(standings->game) ? 100 * result->score
             : standings->has_marks      ? result->mark
                                         : result->elo;
    return result->rated && (!standings->has_marks || result->marked);
}

static const char *value_name(const ty_standings *standings) {
    return ty_is_solo(standings->game) ? "Score" : standings->has_marks ? "Mark" : "Elo";
}

/* Fits the chart to the entrant's values, in round numbers. False if there are none. */
static bool fit(chart *area, const ty_standings *standings, const ty_standing *row) {
    const double step = ty_is_solo(standings->game) || standings->has_marks ? 10 : 100;
    double low = INFINITY, high = -INFINITY, value;
    for (int i = 0; i < standings->round_count; i++)
        if (value_of(standings, &row->history[i], &value)) {
            low = fmin(low, value);
            high = fmax(high, value);
        }
    area->high = step * fmax(1, ceil(high / step));
    area->low = fmin(step * floor(low / step), area->high - step);
    return low <= high;
}

static double x_of(const chart *area, int round, int round_count) {
    return area->left + area->width * (round_count > 1 ? (double)round / (round_count - 1) : 0.5);
}

static double y_of(const chart *area, double value) {
    return area->top + area->height * (area->high - value) / (area->high - area->low);
}

/* The line breaks at a round without a value. */
static void add_line(const chart *area, const ty_standings *standings, const ty_standing *row,
                     ty_text *out) {
    ty_text_add(out, "<path d=\"");
    bool drawing = false;
    for (int i = 0; i < standings->round_count; i++) {
        double value;
        const bool has_value = value_of(standings, &row->history[i], &value);
        if (has_value)
            ty_html(out, drawing ? "L$1 $1" : "M$1 $1h0", x_of(area, i, standings->round_count),
                    y_of(area, value));
        drawing = has_value;
    }
    ty_text_add(out, "\"/>");
}

/* The entrant's result in the round before this one, or NULL. */
static const ty_round_result *previous(const ty_standings *standings, const ty_standing *row) {
    return standings->round > 0 ? &row->history[standings->round - 1] : NULL;
}

static int places_gained(const ty_standings *standings, const ty_standing *row) {
    const ty_round_result *before = previous(standings, row);
    return before && before->rank && row->rank ? before->rank - row->rank : 0;
}

void ty_page_trend(const ty_site *site, const ty_standing *row, ty_text *out) {
    const int gained = places_gained(site->standings, row);
    if (gained)
        ty_html(out, gained > 0 ? "<td class=\"good\">▲ $i" : "<td class=\"bad\">▼ $i",
                gained > 0 ? gained : -gained);
    else
        ty_text_add(out, "<td class=\"faint\">–");
    chart area = {.left = 3, .top = 3, .width = 74, .height = 16};
    ty_text_add(out, "<td class=\"left\"><svg class=\"trend\" viewBox=\"0 0 80 22\" "
                     "aria-hidden=\"true\">");
    if (fit(&area, site->standings, row))
        add_line(&area, site->standings, row, out);
    ty_text_add(out, "</svg>");
}

static void add_axes(const chart *area, const ty_standings *standings, ty_text *out) {
    enum { LINES = 2, LABEL_BYTES = 16 };
    for (int i = 0; i <= LINES; i++) {
        const double value = area->low + (area->high - area->low) * i / LINES;
        const double y = y_of(area, value);
        ty_html(out,
                "<line x1=\"$1\" x2=\"$1\" y1=\"$1\" y2=\"$1\"/>"
                "<text x=\"$1\" y=\"$1\" text-anchor=\"end\">$0</text>",
                area->left, area->left + area->width, y, y, area->left - 16, y + 4, value);
    }
    const int stride = (standings->round_count + MOST_LABELS - 1) / MOST_LABELS;
    for (int i = standings->round_count - 1; i >= 0; i -= stride) {
        char label[LABEL_BYTES];
        const bool whole = ty_span_copy(ty_span_of(standings->rounds[i].text), label, sizeof label);
        ty_html(out, "<text x=\"$1\" y=\"$1\" text-anchor=\"middle\">$t$t</text>",
                x_of(area, i, standings->round_count), area->top + area->height + 26, label,
                whole ? "" : "…");
    }
}

static bool is_new_version(const ty_standing *row, int round) {
    for (int earlier = round - 1; earlier >= 0; earlier--)
        if (row->history[earlier].bot)
            return row->history[round].bot && row->history[round].bot != row->history[earlier].bot;
    return false;
}

static void add_dots(const chart *area, const ty_standings *standings, const ty_standing *row,
                     ty_text *out) {
    for (int i = 0; i < standings->round_count; i++) {
        double value;
        const bool changed = is_new_version(row, i);
        if (value_of(standings, &row->history[i], &value) &&
            (changed || standings->round_count <= MOST_DOTS))
            ty_html(
                out,
                "<circle class=\"$t\" cx=\"$1\" cy=\"$1\" r=\"5\"><title>$t: $0</title></circle>",
                changed ? "changed" : "same", x_of(area, i, standings->round_count),
                y_of(area, value), standings->rounds[i].text, value);
    }
}

static void add_history_table(const ty_standings *standings, const ty_standing *row, ty_text *out) {
    ty_html(out,
            "<details><summary>Round by round</summary><div class=\"card fit\"><table>\n<thead><tr>"
            "<th class=\"left\">Round<th>Rank<th>$t<th>\n<tbody>\n",
            value_name(standings));
    for (int i = 0; i < standings->round_count; i++) {
        const ty_round_result *result = &row->history[i];
        double value;
        ty_html(out, "<tr><th scope=\"row\">$t<td>", standings->rounds[i].text);
        if (result->rated && result->rank)
            ty_html(out, "$i", result->rank);
        ty_text_add(out, "<td>");
        if (value_of(standings, result, &value))
            ty_html(out, "$0", value);
        ty_html(out, "<td class=\"left faint\">$t\n",
                !result->bot             ? "handed in nothing"
                : !result->rated         ? "not ranked"
                : is_new_version(row, i) ? "new version"
                                         : "");
    }
    ty_text_add(out, "</table></div></details>\n");
}

void ty_page_history(const ty_site *site, const ty_standing *row, ty_text *out) {
    const ty_standings *standings = site->standings;
    chart area = {.left = 70, .top = 20, .width = 880, .height = 170};
    if (standings->round_count == 0 || !fit(&area, standings, row))
        return;
    ty_html(out,
            "<h2>History</h2>\n<div class=\"card\"><svg class=\"chart\" viewBox=\"0 0 1020 232\" "
            "role=\"img\" aria-label=\"$t in each round\">",
            value_name(standings));
    add_axes(&area, standings, out);
    add_line(&area, standings, row, out);
    add_dots(&area, standings, row, out);
    ty_html(
        out,
        "</svg></div>\n<p class=\"note\">$t in each round. A filled dot is a new version.</p>\n",
        value_name(standings));
    add_history_table(standings, row, out);
}

typedef enum change { JOINED, NEW_VERSION, FELL_BACK, ROSE, FELL, CHANGE_KINDS } change;

/* Whether it is among the MOVERS who went the furthest in that direction, which is 1 or -1. */
static bool moved_most(const ty_standings *standings, const ty_standing *row, int direction) {
    const int moved = direction * places_gained(standings, row);
    int ahead = 0;
    for (int i = 0; moved > 0 && i < standings->ranked; i++) {
        const int other = direction * places_gained(standings, &standings->rows[i]);
        ahead += other > moved || (other == moved && &standings->rows[i] < row);
    }
    return moved > 0 && ahead < MOVERS;
}

static bool has_change(const ty_standings *standings, const ty_standing *row, change kind) {
    switch (kind) {
    case JOINED:
        return previous(standings, row)->bot == 0;
    case NEW_VERSION:
        return previous(standings, row)->bot && previous(standings, row)->bot != row->id;
    case FELL_BACK:
        return row->newer_problem.length && !row->problem.length;
    default:
        return moved_most(standings, row, kind == ROSE ? 1 : -1);
    }
}

/* Returns how many entrants it listed. */
static int add_change(const ty_site *site, change kind, ty_text *out) {
    static const char *const headings[] = {"Joined", "New version", "Back on an older version",
                                           "Rose the most", "Fell the most"};
    const ty_standings *standings = site->standings;
    int listed = 0;
    for (int i = 0; i < standings->count; i++) {
        const ty_standing *row = &standings->rows[i];
        if (row->fixed || !has_change(standings, row, kind))
            continue;
        ty_html(out, listed++ ? ", " : "<tr><th scope=\"row\">$t<td class=\"left wrap\">",
                headings[kind]);
        ty_site_link_bot(site, i, out);
        if (kind == ROSE || kind == FELL)
            ty_html(out, " <small>$i → $i</small>", previous(standings, row)->rank, row->rank);
    }
    return listed;
}

void ty_page_changes(const ty_site *site, ty_text *out) {
    const ty_standings *standings = site->standings;
    if (standings->round == 0)
        return;
    ty_html(out, "<h2>What changed since $t</h2>\n<div class=\"card\"><table>\n",
            standings->rounds[standings->round - 1].text);
    int changes = 0;
    for (change kind = 0; kind < CHANGE_KINDS; kind++)
        changes += add_change(site, kind, out);
    /* Rounds are numbered from 1 in the file, so our index is the previous round's number. */
    const int gone = (int)ty_sql(site->store,
                                 "SELECT count(*) FROM history JOIN bots ON id = bot"
                                 " WHERE round = ? AND NOT fixed AND history.identity NOT IN"
                                 " (SELECT identity FROM bots WHERE entered)",
                                 "i", standings->round);
    if (gone)
        ty_html(out, "<tr><th scope=\"row\">Handed in nothing<td class=\"left wrap\">$i $t", gone,
                gone == 1 ? "entrant" : "entrants");
    if (changes + gone == 0)
        ty_text_add(out, "<tr><td class=\"left\">Nothing: the same bots hold the same places.");
    ty_text_add(out, "\n</table></div>\n");
}
