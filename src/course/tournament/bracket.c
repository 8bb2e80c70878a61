#include "course/tournament/bracket.h"

/* The higher place in each opening tie, so that the best two can only meet in the final. */
static const int openers_of_eight[] = {0, 3, 1, 2};

/* Each round of a season has seeds of its own for each tie. */
static int64_t board_number(ty_database *store, int tie, bool is_decider) {
    const int64_t round = (int64_t)ty_database_number(store, "round");
    return -1 - (2 * (round * TY_FINALISTS + tie) + is_decider);
}

static void add_game(ty_bracket *bracket, int index, ty_database *store) {
    ty_tie *tie = &bracket->ties[index];
    const int turn = tie->game_count++;
    ty_tie_game *game = &tie->games[turn];
    *game = (ty_tie_game){.number = board_number(store, index, turn == 2), .first = turn == 1};
    sqlite3_stmt *query = ty_query(
        store,
        "SELECT games.id, outcome FROM boards CROSS JOIN games ON board = boards.id"
        " JOIN sides ON game = games.id AND bot = ? WHERE level = ? AND master = ? AND number = ?"
        " AND conditions = (SELECT value FROM facts WHERE key = 'conditions')"
        " AND first = ? AND second = ?",
        "llllll", bracket->bots[tie->places[0]], (int64_t)ty_database_number(store, "final"),
        (int64_t)ty_database_number(store, "seed"), game->number,
        bracket->bots[tie->places[game->first]], bracket->bots[tie->places[!game->first]]);
    while (ty_next_row(store, query)) {
        game->id = sqlite3_column_int64(query, 0);
        game->outcome = sqlite3_column_int(query, 1);
    }
    bracket->games += game->id != 0;
}

/* The half points by which bot 0 leads. False if a game is still to play. */
static bool find_lead(const ty_tie *tie, int *lead) {
    *lead = 0;
    for (int i = 0; i < tie->game_count; i++) {
        if (!tie->games[i].id)
            return false;
        *lead += tie->games[i].outcome - 1;
    }
    return true;
}

static void read_tie(ty_bracket *bracket, int index, int a, int b, ty_database *store) {
    ty_tie *tie = &bracket->ties[index];
    *tie = (ty_tie){.places = {a < b ? a : b, a < b ? b : a}, .winner = -1};
    if (a < 0 || b < 0)
        return;
    add_game(bracket, index, store);
    add_game(bracket, index, store);
    int lead;
    if (find_lead(tie, &lead) && lead == 0)
        add_game(bracket, index, store);
    if (find_lead(tie, &lead))
        tie->winner = tie->places[lead < 0];
}

void ty_bracket_read(ty_bracket *bracket, int count, ty_database *store) {
    bracket->size = count > 4 ? 8 : count > 2 ? 4 : count == 2 ? 2 : 0;
    const int openers = bracket->size / 2;
    for (int i = 0; i < openers; i++) {
        const int higher = bracket->size == 8 ? openers_of_eight[i] : i,
                  lower = bracket->size - 1 - higher;
        if (lower < count)
            read_tie(bracket, i, higher, lower, store);
        else
            bracket->ties[i] = (ty_tie){.places = {higher, -1}, .winner = higher};
    }
    for (int i = openers; i < bracket->size - 1; i++) {
        const ty_tie *earlier = &bracket->ties[2 * (i - openers)];
        read_tie(bracket, i, earlier[0].winner, earlier[1].winner, store);
    }
}
