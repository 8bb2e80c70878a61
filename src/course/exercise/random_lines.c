#include "course/exercise/random_lines.h"

enum { MOST_COMPARED = 8, TRIES = 60, MOST_STILL_LINES = 12 };
enum { WORTH_OF_OLD_RULE = 1000, WORTH_OF_NEW_RULE = 5000 };

typedef struct line_chooser {
    ty_case *one;
    ty_rng *rng;
    int uses[2][TY_MAX_RULES]; /* by whether the line was refused */
    ty_text line, best;
} line_chooser;

static void invent_line(line_chooser *w) {
    const ty_case *one = w->one;
    const ty_exercise *exercise = one->assignment->exercise;
    ty_text_clear(&w->line);
    if (exercise->invent_line)
        exercise->invent_line(one->stage, one->level, one->state, w->rng, &w->line);
    else
        ty_text_add(&w->line, ty_direction_names[ty_rng_below(w->rng, TY_DIRECTIONS)]);
}

static int worth_of(const line_chooser *w, ty_line_effect effect) {
    const ty_exercise_rule *rules = w->one->assignment->exercise->rules;
    int worth = 1;
    for (int i = 0; rules[i].sentence; i++)
        if (ty_has_rule(effect.rules, i))
            worth += (rules[i].stage == w->one->stage ? WORTH_OF_NEW_RULE : WORTH_OF_OLD_RULE) /
                     (1 + w->uses[effect.is_refused][i]);
    return worth;
}

/* Adds the best of a few random lines. How few varies, so that dull lines get their turn too. */
static bool add_line(line_chooser *w, bool may_end) {
    int to_compare = ty_rng_between(w->rng, 1, MOST_COMPARED), best_worth = 0;
    ty_line_effect effect, best_effect = {0};
    for (int i = 0; i < TRIES && to_compare > 0; i++) {
        invent_line(w);
        if (!ty_case_try(w->one, ty_span_of_text(&w->line), &effect) ||
            (effect.ends_game && !may_end))
            continue;
        to_compare--;
        if (worth_of(w, effect) <= best_worth)
            continue;
        best_worth = worth_of(w, effect);
        best_effect = effect;
        ty_text_clear(&w->best);
        ty_text_add(&w->best, ty_text_string(&w->line));
    }
    for (int i = 0; i < TY_MAX_RULES; i++)
        w->uses[best_effect.is_refused][i] += ty_has_rule(best_effect.rules, i);
    return best_worth > 0 && ty_case_add(w->one, ty_span_of_text(&w->best));
}

void ty_case_add_random_lines(ty_case *one, int count, ty_rng *rng) {
    line_chooser w = {.one = one, .rng = rng};
    /* An ending is always a rule not used yet, so it would be taken at the first chance. */
    const int earliest_end = ty_rng_below(rng, count);
    for (int i = 0; i < count && one->state->result == TY_PLAYING &&
                    one->still_lines < MOST_STILL_LINES && !ty_case_stage(one)->request;
         i++) {
        const bool is_stuck = one->still_lines > MOST_STILL_LINES / 2;
        if (!add_line(&w, i >= earliest_end || is_stuck) && !add_line(&w, true))
            break;
    }
    ty_text_free(&w.line);
    ty_text_free(&w.best);
}
