#include "cli/commands/tournament.h"

#include <stdio.h>
#include <stdlib.h>

#include "course/tournament/standings.h"
#include "system/files.h"

enum { USUAL_GAMES = 4, MOST_GAMES = 100000, MOST_WEIGHT = 1000000 };

/* Takes "=WEIGHT" off the end of `item`. Without one the weight is 1. */
static bool take_weight(ty_span *item, double *weight, ty_error *error) {
    const char *equals = NULL;
    for (size_t i = 0; i < item->length; i++)
        equals = item->data[i] == '=' ? item->data + i : equals;
    *weight = 1;
    if (!equals)
        return true;
    const ty_span whole = *item;
    item->length = (size_t)(equals - item->data);
    char number[TY_NAME_SIZE], *end;
    ty_span_copy(ty_span_trim((ty_span){equals + 1, whole.length - item->length - 1}), number,
                 sizeof number);
    *weight = strtod(number, &end);
    return (*weight > 0 && *weight <= MOST_WEIGHT && (!*end || strcmp(end, "%") == 0)) ||
           ty_reject(error, 0,
                     "in --marks, \"%.*s\" needs a weight above 0, as in rookie=1,veteran=2.5",
                     TY_SPAN(whole));
}

static bool add_fixed_bot(ty_tournament_flags *flags, ty_span item, ty_error *error) {
    ty_tournament_setup *setup = &flags->setup;
    double weight = 0;
    if (setup->marks && !take_weight(&item, &weight, error))
        return false;
    item = ty_span_trim(item);
    for (int i = 0; i < setup->fixed_count; i++)
        if (ty_span_equals(item, setup->fixed[i].bot))
            return ty_reject(error, 0, "the opponent %.*s is listed twice", TY_SPAN(item));
    if (setup->fixed_count == TY_MAX_FIXED_BOTS)
        return ty_reject(error, 0, "a gauntlet has at most %d fixed bots", TY_MAX_FIXED_BOTS);
    char *bot = flags->fixed_bots[setup->fixed_count] = ty_span_duplicate(item);
    setup->fixed[setup->fixed_count++] = (ty_fixed_bot){bot, weight};
    return bot || ty_out_of_memory(error);
}

/* The flag repeats, and also takes a list with commas. */
static bool read_fixed_bots(ty_tournament_flags *flags, const ty_arguments *arguments,
                            ty_error *error) {
    const char *const *values =
        ty_flag_values(arguments, flags->setup.marks ? "--marks" : "--gauntlet");
    bool ok = true;
    for (int i = 0; ok && values[i]; i++) {
        const char separator = ty_path_exists(values[i]) ? '\n' : ',';
        for (ty_span rest = ty_span_of(values[i]), item;
             ok && ty_span_split(&rest, separator, &item);)
            ok = add_fixed_bot(flags, item, error);
    }

    return ok;
}

static bool read_seeds(const ty_arguments *arguments, const ty_game *game, int *seeds,
                       ty_error *error) {
    int games = USUAL_GAMES;
    if (!ty_flag_int(arguments, "--games", 1, MOST_GAMES, &games, error))
        return false;
    *seeds = ty_is_solo(game) ? games : (games + 1) / 2;
    if (!ty_is_solo(game) && games % 2)
        fprintf(stderr, "Each seed is played from both sides, so a pairing has %d games.\n",
                games + 1);
    return true;
}

static bool check_format(const ty_arguments *arguments, const ty_game *game, ty_error *error) {
    static const char *const for_teams[] = {"--marks", "--budget", "--final"};
    static const char *const one_of[] = {"--gauntlet", "--marks", "--budget"};
    for (int i = 0; ty_is_solo(game) && i < TY_COUNT(for_teams); i++)
        if (ty_flag_given(arguments, for_teams[i]))
            return ty_reject(error, 0,
                             "%s is for games with an opponent. In %s each bot plays alone, and "
                             "its score out of 100 is its mark",
                             for_teams[i], game->name);
    for (int i = 0; i < TY_COUNT(one_of); i++)
        for (int j = 0; j < i; j++)
            if (ty_flag_given(arguments, one_of[i]) && ty_flag_given(arguments, one_of[j]))
                return ty_reject(error, 0, "%s and %s each choose the games; give only one of them",
                                 one_of[j], one_of[i]);
    return true;
}

static bool read_round(const ty_arguments *arguments, const char **round, ty_error *error) {
    *round = ty_flag_value(arguments, "--round");
    return !*round ||
           (strlen(*round) < TY_ROUND_NAME_SIZE &&
            strcmp(ty_printable_of(*round).text, *round) == 0) ||
           ty_reject(error, 0, "--round needs a name of 1 to %d bytes, such as \"week 3\"",
                     TY_ROUND_NAME_SIZE - 1);
}

bool ty_tournament_flags_read(ty_tournament_flags *flags, const ty_arguments *arguments,
                              ty_error *error) {
    ty_tournament_setup *setup = &flags->setup;
    setup->marks = ty_flag_given(arguments, "--marks");
    setup->final = ty_flag_given(arguments, "--final");
    setup->master = ty_flag_given(arguments, "--seed") ? &flags->master : NULL;
    const ty_game *game = ty_find_game(arguments->operands[0], error);
    const char *class_path = arguments->operands[1];
    const bool ok =
        game &&
        (ty_path_exists(class_path) ||
         ty_reject(error, 0, "there is no folder of submissions called %s", class_path)) &&
        check_format(arguments, game, error) && read_round(arguments, &setup->round, error) &&
        ty_flag_int(arguments, "--budget", 1, INT32_MAX, &setup->budget, error) &&
        ty_level_set_load(&flags->levels, arguments, game, error) &&
        read_seeds(arguments, game, &setup->seeds, error) &&
        read_fixed_bots(flags, arguments, error) &&
        (!setup->master || ty_cli_seed(arguments, &flags->master, error));
    setup->levels = (const ty_level *const *)flags->levels.levels;
    setup->level_count = flags->levels.count;
    return ok;
}

void ty_tournament_flags_free(ty_tournament_flags *flags) {
    for (int i = 0; i < flags->setup.fixed_count; i++)
        free(flags->fixed_bots[i]);

    ty_level_set_free(&flags->levels);
}
