/* The generator picks one of the fair plans, and gives its elements positions. Positions only place
 * things on the screen, so the level is as fair as the plan at any size. */
#include "games/pipes/tools/plan.h"

enum { SMALLEST_SIDE = 9, LARGEST_SIDE = 200, BREADTH_A_SEAT = 8, CLEARANCE_TENTHS = 6 };
enum { ROUNDS = 18, LAYOUT_TRIES = 8 };

typedef struct layout {
    const pipes_plan *plan;
    int length, breadth; /* along and across the lines */
    bool is_upright;
    ty_point places[PIPES_MAX_ELEMENTS]; /* along, and then across */
} layout;

/* A place near `usual`, by less than half the `room` between it and its neighbours. */
static int nudged(ty_rng *rng, int usual, int room, int limit) {
    const int play = abs(room) / 4;
    return ty_clamp(usual + ty_rng_between(rng, -play, play), 0, limit - 1);
}

static void place_elements(layout *self, ty_rng *rng) {
    const int far = self->length - 1, bottom = self->plan->is_basin ? far / 2 : far;
    const bool mirrored = ty_rng_percent(rng, 50);
    for (int i = 0; i < self->plan->element_count; i++) {
        const plan_element *element = &self->plan->elements[i];
        const int top = element->side == 0 ? 0 : far, drop = bottom - top;
        const int along =
            nudged(rng, top + drop * element->stage / element->stages,
                   element->kind == PIPES_PUMP ? drop / element->stages : 0, self->length);
        const int across =
            nudged(rng, (2 * element->strip + 1) * self->breadth / (2 * element->strips),
                   self->breadth / element->strips, self->breadth);
        self->places[i] = ty_at(along, mirrored ? self->breadth - 1 - across : across);
    }
}

/* Twice the signed area of a triangle: its sign says which side of a-b the point is on. */
static int64_t turn_of(ty_point a, ty_point b, ty_point point) {
    return (int64_t)(b.x - a.x) * (point.y - a.y) - (int64_t)(b.y - a.y) * (point.x - a.x);
}

static bool straddles(ty_point a, ty_point b, ty_point c, ty_point d) {
    return turn_of(a, b, c) * turn_of(a, b, d) < 0;
}

static bool passes_near(ty_point a, ty_point b, ty_point point) {
    const int64_t dx = b.x - a.x, dy = b.y - a.y, length_squared = dx * dx + dy * dy;
    const int64_t along = dx * (point.x - a.x) + dy * (point.y - a.y), side = turn_of(a, b, point);
    return along >= 0 && along <= length_squared &&
           100 * side * side < length_squared * CLEARANCE_TENTHS * CLEARANCE_TENTHS;
}

/* Whether a pipe keeps away from other elements, and crosses none of the earlier pipes. */
static bool has_clear_run(const layout *self, int pipe) {
    const int *ends = self->plan->pipes[pipe].ends;
    const ty_point a = self->places[ends[0]], b = self->places[ends[1]];
    for (int i = 0; i < self->plan->element_count; i++)
        if (i != ends[0] && i != ends[1] && passes_near(a, b, self->places[i]))
            return false;
    for (int i = 0; i < pipe; i++) {
        const int *others = self->plan->pipes[i].ends;
        const ty_point c = self->places[others[0]], d = self->places[others[1]];
        if (straddles(a, b, c, d) && straddles(c, d, a, b))
            return false;
    }
    return !ty_same(a, b);
}

static bool is_readable(const layout *self) {
    for (int pipe = 0; pipe < self->plan->pipe_count; pipe++)
        if (!has_clear_run(self, pipe))
            return false;
    return true;
}

static void write_name(ty_text *out, enum pipes_kind kind, int number) {
    static const char initials[PIPES_KINDS] = {'S', 'P', 'C'};
    ty_text_printf(out, " %c%d", initials[kind], number);
}

static void write_element(const layout *self, int index, ty_text *out) {
    const plan_element *element = &self->plan->elements[index];
    const ty_point at = self->places[index];
    ty_text_printf(out, "%s:", ty_pipes_kind_names[element->kind]);
    write_name(out, element->kind, element->number);
    ty_text_printf(out, " at %d,%d", self->is_upright ? at.y : at.x,
                   self->is_upright ? at.x : at.y);
    if (element->pipe_count > PLAN_USUAL_PORTS)
        ty_text_printf(out, " ports %d", element->pipe_count);
    if (element->kind == PIPES_PUMP)
        ty_text_printf(out, " in w%d out w%d", element->in + 1, element->out + 1);
    ty_text_add_char(out, '\n');
}

static void write_team(const pipes_plan *plan, const char *key, enum pipes_kind kind,
                       ty_text *out) {
    ty_text_printf(out, "%s:", key);
    for (int seat = 0; seat < plan->team_size; seat++)
        write_name(out, kind, 1 + seat * (plan->kind_counts[kind] - 1) / (plan->team_size - 1));
    ty_text_add_char(out, '\n');
}

static void write_network(const layout *self, ty_text *out) {
    const pipes_plan *plan = self->plan;
    ty_text_printf(out, "rounds: %d\nbreak_percent: %d\n", ROUNDS, plan->break_percent);
    for (int kind = 0; kind < PIPES_KINDS; kind++)
        for (int i = 0; i < plan->element_count; i++)
            if ((int)plan->elements[i].kind == kind)
                write_element(self, i, out);
    for (int i = 0; i < plan->pipe_count; i++) {
        ty_text_printf(out, "pipe: w%d", i + 1);
        for (int end = 0; end < 2; end++) {
            const plan_element *element = &plan->elements[plan->pipes[i].ends[end]];
            write_name(out, element->kind, element->number);
        }
        if (plan->pipes[i].capacity != PLAN_USUAL_CAPACITY)
            ty_text_printf(out, " capacity %d", plan->pipes[i].capacity);
        ty_text_add_char(out, '\n');
    }
    write_team(plan, "plumbers", PIPES_SPRING, out);
    write_team(plan, "saboteurs", PIPES_CISTERN, out);
}

bool ty_pipes_write_plan(const pipes_plan *plan, int width, int height, ty_rng *rng, ty_text *out) {
    layout self = {plan, ty_max(width, height), ty_min(width, height), height > width};
    for (int tries = 0; tries < LAYOUT_TRIES; tries++) {
        place_elements(&self, rng);
        if (is_readable(&self)) {
            write_network(&self, out);
            return true;
        }
    }
    return false;
}

static bool attempt(const ty_recipe *recipe, ty_rng *rng, ty_text *out) {
    const int team_size = ty_clamp(ty_min(recipe->width, recipe->height) / BREADTH_A_SEAT,
                                   PIPES_MIN_TEAM, PIPES_MAX_TEAM);
    /* The plans of one team size and difficulty are listed together, and there are some of each. */
    const plan_entry *first = ty_pipes_fair_plans;
    while (first->team_size != team_size || first->difficulty != recipe->difficulty)
        first++;
    int count = 1;
    while (first[count].team_size == team_size && first[count].difficulty == recipe->difficulty)
        count++;
    pipes_plan plan;
    ty_pipes_draw_plan(first[ty_rng_below(rng, count)], &plan);
    return ty_pipes_write_plan(&plan, recipe->width, recipe->height, rng, out);
}

const ty_generator ty_pipes_generator = {.width = 17,
                                         .height = 12,
                                         .min_side = SMALLEST_SIDE,
                                         .max_side = LARGEST_SIDE,
                                         .attempt = attempt};
