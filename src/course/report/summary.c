#include "course/report/summary.h"

#include <stdio.h>
#include <stdlib.h>

#include "course/report/cells.h"

enum { WIDEST_NAME = 40 };

/* The first line of the detail is the referee's own; the rest is the student's log. */
void ty_standing_reason(const ty_standing *row, ty_text *out) {
    const char *problem = ty_text_string(row->problem.length ? &row->problem : &row->newer_problem);
    const char *detail = ty_text_string(&row->detail);
    const char *log = strstr(detail, ". The end of its stderr");
    const size_t line = strcspn(detail, "\n");
    const size_t length = log && (size_t)(log - detail) < line ? (size_t)(log - detail) : line;
    if (!row->problem.length)
        ty_text_add(out, "played its last working version, as the new one ");
    if (strncmp(detail, problem, strlen(problem)) != 0)
        ty_text_printf(out, "%s: ", problem);
    ty_text_add_bytes(out, detail, length);
}

/* The details may name a student's files. */
static void add_reason(const ty_standings *standings, const ty_standing *row, ty_text *out) {
    if (!standings->anonymous)
        ty_standing_reason(row, out);
    else if (row->problem.length)
        ty_text_add(out, row->problem.data);
    else
        ty_text_printf(out, "played its last working version, as the new one %s",
                       ty_text_string(&row->newer_problem));
}

/* With marks, the opponents are the measure and have no row of their own. */
static bool is_listed(const ty_standings *standings, const ty_standing *row) {
    return !(standings->has_marks && row->fixed);
}

/* For a terminal. */

static void add_row(const ty_standings *standings, const ty_standing *row, int width,
                    ty_text *out) {
    if (row->rank)
        ty_text_printf(out, "%4d  ", row->rank);
    else
        ty_text_add(out, "      ");
    ty_add_padded(out, row->shown, width);
    if (ty_is_solo(standings->game)) {
        ty_text_printf(out, " %6.1f%% %6.1f %6d %6d", 100 * row->score, 100 * row->score_margin,
                       row->games, row->wins);
    } else {
        if (standings->has_marks)
            ty_text_printf(out, " %6.1f %3.0f to %3.0f", row->mark.mark, row->mark.low,
                           row->mark.high);
        else
            ty_text_printf(out, " %6.0f %5.0f", row->rating.elo,
                           row->rating.high - row->rating.elo);
        ty_text_printf(out, " %6d %7.1f %5d %5d %5d", row->games, row->points, row->wins,
                       row->draws, row->losses);
    }
    ty_text_printf(out, " %6d%s%s\n", row->faults, row->fixed ? "  (fixed)" : "",
                   row->late && !standings->anonymous ? "  (late)" : "");
}

typedef enum remark_kind { NOT_RANKED, FELL_BACK, FLAGGED } remark_kind;

static void add_remarks(const ty_standings *standings, remark_kind kind, const char *heading,
                        ty_text *out) {
    ty_text remark = {0};
    for (const ty_standing *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        const bool applies[] = {row->problem.length > 0,
                                row->newer_problem.length && !row->problem.length,
                                row->flags.length && !standings->anonymous};
        if (!applies[kind])
            continue;
        if (remark.length == 0)
            ty_text_printf(out, "\n%s:\n", heading);
        ty_text_clear(&remark);
        ty_text_printf(&remark, "  %s ", row->shown);
        if (kind == FLAGGED)
            ty_text_add(&remark, row->flags.data);
        else
            add_reason(standings, row, &remark);
        ty_text_add_printable(out, ty_text_string(&remark));
        ty_text_add_char(out, '\n');
    }
    ty_text_free(&remark);
}

static bool has_unshown_log(const ty_standings *standings) {
    for (const ty_standing *row = standings->rows; row < standings->rows + standings->count; row++)
        if (strchr(ty_text_string(&row->detail), '\n'))
            return true;
    return false;
}

/* After late work was added to an earlier round, the results file is at that round. */
static void add_round(const ty_standings *standings, ty_text *out) {
    ty_text_printf(out, "Round %d of %d: ", standings->round + 1, standings->round_count);
    ty_text_add_printable(out, standings->rounds[standings->round].text);
    ty_text_add(out, standings->round + 1 < standings->round_count
                         ? "\nTo return to the latest round, run its command again.\n\n"
                         : "\n\n");
}

void ty_standings_write_table(const ty_standings *standings, ty_text *out) {
    if (standings->round_count > 0)
        add_round(standings, out);
    int width = (int)strlen("bot");
    for (int i = 0; i < standings->ranked; i++) {
        const int length = ty_terminal_width(standings->rows[i].shown);
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    ty_text_add(out, "rank  ");
    ty_add_padded(out, "bot", width);
    if (ty_is_solo(standings->game))
        ty_text_add(out, "   score    +/-  games    won faults\n");
    else
        ty_text_printf(out, "%s  games  points   won drawn  lost faults\n",
                       standings->has_marks ? "   mark   interval" : "    Elo   +/-");
    for (int i = 0; i < standings->ranked; i++)
        if (is_listed(standings, &standings->rows[i]))
            add_row(standings, &standings->rows[i], width, out);
    if (standings->has_marks && standings->starter.count > 1)
        ty_text_printf(out,
                       "\nThe starter takes %.0f%% of the weighted points, and that is a mark "
                       "of 0.\n",
                       100 * (1 - ty_mean_loss(&standings->starter)));
    add_remarks(standings, NOT_RANKED, "Not ranked", out);
    add_remarks(standings, FELL_BACK, "On an older version", out);
    if (has_unshown_log(standings))
        ty_text_add(out,
                    "\nWhat a failed bot printed is on its private page, which --report writes.\n");
    add_remarks(standings, FLAGGED, "Worth a look", out);
}

/* For a program. */

static void add_decimal(ty_text *out, const char *key, double value, int places) {
    char number[48];
    snprintf(number, sizeof number, "%.*f", places, value);
    ty_json_raw(out, key, number);
}

static void add_numbers(const ty_standings *standings, const ty_standing *row, ty_text *out) {
    add_decimal(out, "elo", row->rating.elo, 1);
    ty_json_int(out, "games", row->games);
    add_decimal(out, "points", row->points, ty_is_solo(standings->game) ? 4 : 1);
    add_decimal(out, "elo_low", row->rating.low, 1);
    add_decimal(out, "elo_high", row->rating.high, 1);
    add_decimal(out, "score", row->score, 4);
    ty_json_int(out, "rank", row->rank);
    ty_json_int(out, "wins", row->wins);
    ty_json_int(out, "draws", row->draws);
    ty_json_int(out, "losses", row->losses);
    ty_json_int(out, "faults", row->faults);
    ty_json_int(out, "forfeits", row->forfeits);
    ty_json_bool(out, "fixed", row->fixed);
    if (!standings->has_marks)
        return;
    if (standings->finished)
        add_decimal(out, "mark", row->mark.mark, 1);
    else
        ty_json_raw(out, "mark", "null");
    add_decimal(out, "mark_low", row->mark.low, 1);
    add_decimal(out, "mark_high", row->mark.high, 1);
}

static void add_history(const ty_standings *standings, const ty_standing *row, ty_text *out) {
    ty_json_open(out, "history", '[');
    for (int i = 0; i < standings->round_count; i++) {
        const ty_round_result *result = &row->history[i];
        if (!result->rated)
            continue;
        ty_json_open(out, NULL, '{');
        ty_json_string(out, "round", standings->rounds[i].text);
        add_decimal(out, "elo", result->elo, 1);
        ty_json_int(out, "rank", result->rank);
        if (result->marked)
            add_decimal(out, "mark", result->mark, 1);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}

static void add_object(const ty_standings *standings, const ty_standing *row, ty_text *out) {
    ty_json_open(out, NULL, '{');
    ty_json_string(out, "name", row->shown);
    if (row->site_id[0] && !standings->anonymous)
        ty_json_string(out, "id", row->site_id);
    if (row->late && !standings->anonymous)
        ty_json_bool(out, "late", true);
    if (row->problem.length)
        ty_json_string(out, "problem", row->problem.data);
    else
        add_numbers(standings, row, out);
    if (row->problem.length || row->newer_problem.length) {
        ty_text reason = {0};
        add_reason(standings, row, &reason);
        ty_json_string(out, row->problem.length ? "reason" : "fallback", ty_text_string(&reason));
        ty_text_free(&reason);
    }
    if (row->flags.length && !standings->anonymous)
        ty_json_string(out, "flags", row->flags.data);
    if (standings->round_count)
        add_history(standings, row, out);
    ty_json_close(out, '}');
}

void ty_standings_write_json(const ty_standings *standings, ty_text *out) {
    ty_json_open(out, "standings", '[');
    for (int i = 0; i < standings->ranked; i++)
        if (is_listed(standings, &standings->rows[i]))
            add_object(standings, &standings->rows[i], out);
    ty_json_close(out, ']');
    ty_json_open(out, "broken", '[');
    for (int i = standings->ranked; i < standings->count; i++)
        add_object(standings, &standings->rows[i], out);
    ty_json_close(out, ']');
    ty_json_int(out, "unplayed", standings->unplayed);
    ty_json_bool(out, "finished", standings->finished);
    if (standings->round_count)
        ty_json_string(out, "round", standings->rounds[standings->round].text);
    const ty_bracket *bracket = &standings->bracket;
    if (bracket->size && bracket->ties[bracket->size - 2].winner >= 0) {
        const int64_t champion = bracket->bots[bracket->ties[bracket->size - 2].winner];
        ty_json_string(out, "champion",
                       standings->rows[ty_standings_find(standings, champion)].shown);
    }
}

/* For a spreadsheet. */

/* Whatever could be taken for a mark is left empty until the tournament is finished. */
static void add_csv_row(const ty_standings *standings, const ty_standing *row, ty_text *out) {
    const bool finished = standings->finished;
    if (row->rank && finished)
        ty_text_add_int(out, row->rank);
    ty_add_csv_cell(out, row->name);
    if (row->rank && finished)
        ty_text_printf(out, ",%.1f,%.1f,%.1f", row->rating.elo, row->rating.low, row->rating.high);
    else
        ty_text_add(out, ",,,");
    ty_text_printf(out, ",%d", row->games);
    if (finished)
        ty_text_printf(out, ",%.*f,%.1f", ty_is_solo(standings->game) ? 4 : 1, row->points,
                       100 * row->score);
    else
        ty_text_add(out, ",,");
    ty_text_printf(out, ",%d,%d,%d,%d,%d", row->wins, row->draws, row->losses, row->faults,
                   row->forfeits);
    ty_add_csv_cell(out, row->alias);
    ty_text reason = {0};
    if (!finished)
        ty_text_add(&reason, "unfinished: the tournament has games still to play");
    else if (row->problem.length || row->newer_problem.length)
        ty_standing_reason(row, &reason);
    ty_add_csv_cell(out, ty_text_string(&reason));
    ty_text_free(&reason);
    ty_add_csv_cell(out, ty_text_string(&row->flags));
    ty_add_csv_cell(out, row->site_id);
    ty_text_add(out, row->late ? ",late" : ",");
    if (standings->has_marks && finished)
        ty_text_printf(out, ",%.1f,%.1f,%.1f", row->mark.mark, row->mark.low, row->mark.high);
    else if (standings->has_marks)
        ty_text_add(out, ",,,");
    ty_text_add(out, "\r\n");
}

static bool write_csv(const ty_standings *standings, ty_text *out) {
    /* Without the byte order mark, Excel garbles accents. */
    ty_text_add(out, "\xEF\xBB\xBFrank,name,elo,elo_low,elo_high,games,points,percent,wins,draws,"
                     "losses,faults,forfeits,alias,problem,flags,id,late");
    ty_text_add(out, standings->has_marks ? ",mark,mark_low,mark_high\r\n" : "\r\n");
    for (int i = 0; i < standings->count; i++)
        if (!standings->rows[i].fixed)
            add_csv_row(standings, &standings->rows[i], out);
    return !out->failed;
}

bool ty_standings_fill_gradebook(const ty_standings *standings, const ty_roster *roster,
                                 ty_gradebook *book, ty_error *error) {
    if (!roster)
        return write_csv(standings, &book->csv) || ty_out_of_memory(error);
    ty_mark *marks = calloc(standings->count + 1, sizeof *marks);
    if (!marks)
        return ty_out_of_memory(error);
    int count = 0;
    for (const ty_standing *row = standings->rows; row < standings->rows + standings->count;
         row++) {
        const double percent = standings->has_marks ? row->mark.mark : 100 * row->score;
        if (!row->fixed)
            marks[count++] = (ty_mark){row->name, row->site_id, ty_text_string(&row->authors),
                                       .missing = !standings->finished,
                                       .percent = row->problem.length ? 0 : percent};
    }
    const bool ok = ty_gradebook_fill(book, roster, marks, count, error);
    free(marks);
    return ok;
}
