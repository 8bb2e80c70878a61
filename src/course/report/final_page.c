/* The page holds every result and replay, and final.js keeps each result hidden until its game has
 * been watched. */

#include "course/report/pages.h"

static const char *name_at(const ty_standings *standings, int place) {
    return place < 0 ? ""
                     : standings->rows[ty_standings_find(standings, standings->bracket.bots[place])]
                           .shown;
}

static const char *stage_name(int ties) {
    return ties == 1 ? "Final" : ties == 2 ? "Semi-finals" : "Quarter-finals";
}

static bool add_game(const ty_site *site, const ty_tie *tie, const ty_tie_game *game, ty_text *out,
                     ty_error *error) {
    const ty_shown_replay shown = {.game = game->id,
                                   .names = {name_at(site->standings, tie->places[game->first]),
                                             name_at(site->standings, tie->places[!game->first])}};
    ty_text replay = {0};
    ty_path name;
    const bool ok = ty_replay_publish(site, &shown, &replay, &name, error);
    ty_html(out, "<a class=\"game\" data-outcome=\"$i\" data-replay=\"$t\"", game->outcome,
            ty_text_string(&replay));
    ty_html(out, " href=\"$t\" download>game $i</a>", name.text, (int)(game - tie->games) + 1);
    ty_text_free(&replay);
    return ok;
}

static void add_side(const ty_standings *standings, const ty_tie *tie, int side, ty_text *out) {
    const int place = tie->places[side];
    int halves = 0;
    for (int i = 0; i < tie->game_count; i++)
        halves += !tie->games[i].id ? 0 : side ? 2 - tie->games[i].outcome : tie->games[i].outcome;
    if (place < 0)
        ty_html(out, "<p class=\"side\"><small></small><bdi class=\"faint\">$t</bdi><b></b></p>",
                tie->winner < 0 ? "still to play" : "no opponent");
    else
        ty_html(out, "<p class=\"side$t\"><small>$i</small><bdi>$t</bdi><b>$t$t</b></p>",
                place == tie->winner ? " through" : "", place + 1, name_at(standings, place),
                !tie->game_count || halves == 1 ? "" : (const char *[]){"0", "1", "2"}[halves / 2],
                halves % 2 ? "½" : "");
}

static bool add_tie(const ty_site *site, const ty_tie *tie, ty_text *out, ty_error *error) {
    ty_text_add(out, "<div class=\"tie card\">");
    add_side(site->standings, tie, 0, out);
    add_side(site->standings, tie, 1, out);
    ty_text_add(out, "<p class=\"games\">");
    bool ok = true;
    for (int i = 0; ok && i < tie->game_count; i++)
        ok = !tie->games[i].id || add_game(site, tie, &tie->games[i], out, error);
    ty_text_add(out, "</p></div>\n");
    return ok;
}

bool ty_final_page_write(const ty_site *site, ty_error *error) {
    const ty_bracket *bracket = &site->standings->bracket;
    ty_text page = {0};
    ty_site_page_open(site, "The final", "index.html", &page);
    ty_text_add(&page, "<div class=\"hall\"><div class=\"bracket\">\n");
    const ty_tie *tie = bracket->ties;
    bool ok = true;
    for (int ties = bracket->size / 2; ties > 0; ties /= 2) {
        ty_html(&page, "<section><h2>$t</h2><div class=\"ties\">\n", stage_name(ties));
        for (int i = 0; ok && i < ties; i++)
            ok = add_tie(site, tie++, &page, error);
        ty_text_add(&page, "</div></section>\n");
    }
    ty_text_add(&page,
                "</div></div>\n<p class=\"note\">Each pair plays from both sides, and a third "
                "game if they are level. If they are still level, the one that stood higher "
                "in the table goes through.</p>\n");
    if (site->player.length)
        ty_page_script(&page, "final.js");
    if (ok)
        return ty_page_close(&page, site->folder, "final.html", error);
    ty_text_free(&page);
    return false;
}
