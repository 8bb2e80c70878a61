/* The standings for a terminal, a program and a spreadsheet. */
#include <stdio.h>

#include "course/tournament/standings.h"

enum { WIDEST_NAME = 40 };

static int characters_in(const char *text) {
    int count = 0;
    for (const char *end = text + strlen(text); text < end; count++)
        ty_utf8_next(&text, end);
    return count;
}

static void add_padded(ty_text *out, const char *text, int width) {
    ty_text_add_printable(out, text);
    for (int i = characters_in(text); i < width; i++)
        ty_text_add_char(out, ' ');
}

static void add_row(const ty_standings *standings, const ty_standing *row, const char *name,
                    int width, ty_text *out) {
    if (row->rank)
        ty_text_printf(out, "%4d  ", row->rank);
    else
        ty_text_add(out, "      ");
    add_padded(out, name, width);
    if (ty_is_solo(standings->game))
        ty_text_printf(out, " %6.1f%% %6.1f %6d %6d", 100 * row->score, 100 * row->score_margin,
                       row->games, row->wins);
    else
        ty_text_printf(out, " %6.0f %5.0f %6d %7.1f %5d %5d %5d", row->rating.elo,
                       row->rating.high - row->rating.elo, row->games, row->points, row->wins,
                       row->draws, row->losses);
    ty_text_printf(out, " %6d%s\n", row->faults, row->fixed ? "  (fixed)" : "");
}

/* The first line of the detail is the referee's own; the rest is the student's log. */
void ty_standing_reason(const ty_standing *row, ty_text *out) {
    const char *detail = ty_text_string(&row->detail);
    const char *log = strstr(detail, ". The end of its stderr");
    const size_t line = strcspn(detail, "\n");
    const size_t length = log && (size_t)(log - detail) < line ? (size_t)(log - detail) : line;
    if (strncmp(detail, ty_text_string(&row->problem), row->problem.length) != 0)
        ty_text_printf(out, "%s: ", ty_text_string(&row->problem));
    ty_text_add_bytes(out, detail, length);
}

static void add_remarks(const ty_standings *standings, ty_text *out) {
    ty_text remark = {0};
    for (int i = standings->ranked; i < standings->count; i++) {
        const ty_standing *row = &standings->rows[i];
        ty_text_clear(&remark);
        ty_text_printf(&remark, "%s ", row->shown);
        if (standings->anonymous)
            ty_text_add(&remark, ty_text_string(&row->problem));
        else
            ty_standing_reason(row, &remark);
        ty_text_add(out, i == standings->ranked ? "\nNot ranked:\n  " : "  ");
        ty_text_add_printable(out, ty_text_string(&remark));
        ty_text_add_char(out, '\n');
    }
    for (int i = 0, flagged = 0; !standings->anonymous && i < standings->count; i++) {
        const ty_standing *row = &standings->rows[i];
        if (!row->flags.length)
            continue;
        ty_text_clear(&remark);
        ty_text_printf(&remark, "%s %s", row->name, row->flags.data);
        ty_text_add(out, flagged++ ? "  " : "\nWorth a look:\n  ");
        ty_text_add_printable(out, ty_text_string(&remark));
        ty_text_add_char(out, '\n');
    }
    ty_text_free(&remark);
}

void ty_standings_write_table(const ty_standings *standings, ty_text *out) {
    int width = (int)strlen("bot");
    for (int i = 0; i < standings->ranked; i++) {
        const int length = characters_in(standings->rows[i].shown);
        width = length > width && length <= WIDEST_NAME ? length : width;
    }
    ty_text_add(out, "rank  ");
    add_padded(out, "bot", width);
    ty_text_add(out, ty_is_solo(standings->game)
                         ? "   score    +/-  games    won faults\n"
                         : "    Elo   +/-  games  points   won drawn  lost faults\n");
    for (int i = 0; i < standings->ranked; i++)
        add_row(standings, &standings->rows[i], standings->rows[i].shown, width, out);
    add_remarks(standings, out);
}

static void add_decimal(ty_text *out, const char *key, double value, int places) {
    char number[48];
    snprintf(number, sizeof number, "%.*f", places, value);
    ty_json_raw(out, key, number);
}

static void add_numbers(const ty_standing *row, bool solo, ty_text *out) {
    add_decimal(out, "elo", row->rating.elo, 1);
    ty_json_int(out, "games", row->games);
    add_decimal(out, "points", row->points, solo ? 4 : 1);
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
}

static void add_objects(const ty_standings *standings, const char *key, int first, int end,
                        ty_text *out) {
    ty_json_open(out, key, '[');
    for (const ty_standing *row = &standings->rows[first]; row < &standings->rows[end]; row++) {
        ty_json_open(out, NULL, '{');
        ty_json_string(out, "name", row->shown);
        if (row->problem.length) {
            ty_text reason = {0};
            ty_standing_reason(row, &reason);
            ty_json_string(out, "problem", row->problem.data);
            ty_json_string(out, "reason",
                           standings->anonymous ? row->problem.data : ty_text_string(&reason));
            ty_text_free(&reason);
        } else {
            add_numbers(row, ty_is_solo(standings->game), out);
        }
        if (row->flags.length && !standings->anonymous)
            ty_json_string(out, "flags", row->flags.data);
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
}

void ty_standings_write_json(const ty_standings *standings, ty_text *out) {
    add_objects(standings, "standings", 0, standings->ranked, out);
    add_objects(standings, "broken", standings->ranked, standings->count, out);
}

/* A spreadsheet would take some openings for a formula, unless an apostrophe comes first. */
static void add_field(ty_text *out, const char *text) {
    ty_text plain = {0};
    ty_text_add_printable(&plain, text);
    const char *rest = ty_text_string(&plain), first = rest[strspn(rest, " ")];
    ty_text_add(out, first && strchr("=+-@", first) ? ",\"'" : ",\"");
    for (; *rest; rest++) {
        if (*rest == '"')
            ty_text_add_char(out, '"');
        ty_text_add_char(out, *rest);
    }
    ty_text_add_char(out, '"');
    ty_text_free(&plain);
}

void ty_standings_write_csv(const ty_standings *standings, ty_text *out) {
    /* Without the byte order mark, Excel garbles accents. */
    ty_text_add(out, "\xEF\xBB\xBFrank,name,elo,elo_low,elo_high,games,points,percent,wins,draws,"
                     "losses,faults,forfeits,alias,problem,flags\r\n");
    for (int i = 0; i < standings->count; i++) {
        const ty_standing *row = &standings->rows[i];
        if (row->fixed)
            continue;
        ty_text reason = {0};
        if (row->rank)
            ty_text_add_int(out, row->rank);
        add_field(out, row->name);
        if (row->problem.length) {
            ty_standing_reason(row, &reason);
            ty_text_add(out, ",,,");
        } else {
            ty_text_printf(out, ",%.1f,%.1f,%.1f", row->rating.elo, row->rating.low,
                           row->rating.high);
        }
        ty_text_printf(out, ",%d,%.*f,%.1f,%d,%d,%d,%d,%d", row->games,
                       ty_is_solo(standings->game) ? 4 : 1, row->points, 100 * row->score,
                       row->wins, row->draws, row->losses, row->faults, row->forfeits);
        add_field(out, row->alias);
        add_field(out, ty_text_string(&reason));
        add_field(out, ty_text_string(&row->flags));
        ty_text_add(out, "\r\n");
        ty_text_free(&reason);
    }
}
