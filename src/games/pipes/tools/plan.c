/* Drawing plans by number. fair_plans.c names plans by these numbers, so after any change here it
 * has to be measured again. */
#include "games/pipes/tools/plan.h"

enum { LINES_A_SEAT = 3, MOST_LINES = LINES_A_SEAT * PIPES_MAX_TEAM, LONGEST_LINE = 2 /* pumps */ };
enum { WIDE_CAPACITY = 3, BASIN_PERCENT = 35 };

/* What each difficulty adds: longer lines and uneven widths. */
static const struct grade {
    int long_line_percent, wide_line_percent;
} grades[TY_HARDEST] = {{0, 0}, {0, 20}, {15, 25}, {35, 30}, {55, 35}};

typedef struct draft_line {
    int side, first_pump, pumps;
    bool joined_to_previous;
} draft_line;

typedef struct draft {
    pipes_plan *plan;
    const struct grade *grade;
    ty_rng rng;
    draft_line lines[MOST_LINES];
    int line_count;
} draft;

static int add_element(pipes_plan *plan, plan_element element) {
    element.number = ++plan->kind_counts[element.kind];
    plan->elements[plan->element_count] = element;
    return plan->element_count++;
}

static int add_pipe(pipes_plan *plan, int from, int to, int capacity) {
    plan->elements[from].pipe_count++;
    plan->elements[to].pipe_count++;
    plan->pipes[plan->pipe_count] = (plan_pipe){{from, to}, capacity};
    return plan->pipe_count++;
}

/* Adds a row of springs or cisterns, and returns the first. */
static int add_row(pipes_plan *plan, enum pipes_kind kind, int count, int side) {
    const int first = plan->element_count;
    for (int i = 0; i < count; i++)
        add_element(plan, (plan_element){kind, .side = side, .stage = kind == PIPES_CISTERN,
                                         .stages = 1, .strip = i, .strips = count});
    return first;
}

/* `pump` says where the line's pumps stand across the valley. */
static void add_line(draft *self, plan_element pump, int spring, int cistern) {
    pipes_plan *plan = self->plan;
    /* A basin's lines are half as long, and have no room for a second pump. */
    const bool is_long =
        !plan->is_basin && ty_rng_percent(&self->rng, self->grade->long_line_percent);
    const bool is_wide = ty_rng_percent(&self->rng, self->grade->wide_line_percent);
    const int pumps = is_long ? LONGEST_LINE : 1;
    self->lines[self->line_count++] = (draft_line){pump.side, plan->element_count, pumps};
    pump.stages = pumps + 1;
    int from = spring;
    for (pump.stage = 1; pump.stage <= pump.stages; pump.stage++) {
        const int to = pump.stage == pump.stages ? cistern : add_element(plan, pump);
        plan->elements[from].out = plan->elements[to].in =
            add_pipe(plan, from, to, is_wide ? WIDE_CAPACITY : PLAN_USUAL_CAPACITY);
        from = to;
    }
}

/* The lines on one side of the cisterns, which are the first elements. Two or three lines start at
 * each spring. */
static void add_side(draft *self, int side, int lines) {
    const int springs = ty_rng_between(&self->rng, (lines + 2) / 3, lines / 2);
    const int first_spring = add_row(self->plan, PIPES_SPRING, springs, side);
    const int cisterns = self->plan->kind_counts[PIPES_CISTERN];
    for (int line = 0; line < lines; line++)
        add_line(self, (plan_element){PIPES_PUMP, .side = side, .strip = line, .strips = lines},
                 first_spring + line * springs / lines, line * cisterns / lines);
}

/* With two a side, a basin's short walks favour the plumbers too much. */
static void add_lines(draft *self) {
    pipes_plan *plan = self->plan;
    const int lines = LINES_A_SEAT * plan->team_size;
    plan->is_basin = plan->team_size > PIPES_MIN_TEAM && ty_rng_percent(&self->rng, BASIN_PERCENT);
    add_row(plan, PIPES_CISTERN,
            plan->is_basin ? plan->team_size : ty_rng_between(&self->rng, lines / 3, lines / 2), 0);
    add_side(self, 0, plan->is_basin ? lines / 2 : lines);
    if (plan->is_basin)
        add_side(self, 1, lines - lines / 2);
}

static bool are_connected(const pipes_plan *plan, int from, int to) {
    bool reached[PIPES_MAX_ELEMENTS] = {0};
    reached[from] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < plan->pipe_count; i++) {
            const int *ends = plan->pipes[i].ends;
            if (reached[ends[0]] != reached[ends[1]])
                grew = reached[ends[0]] = reached[ends[1]] = true;
        }
    }
    return reached[to];
}

static bool may_join_to_previous(const draft *self, int line) {
    return self->lines[line].side == self->lines[line - 1].side &&
           !self->lines[line].joined_to_previous;
}

/* One spare pipe between two neighbouring lines can cross nothing. */
static void join_to_previous(draft *self, int line) {
    int pumps[2];
    for (int i = 0; i < 2; i++) {
        const draft_line *joined = &self->lines[line - 1 + i];
        pumps[i] = joined->first_pump + ty_rng_below(&self->rng, joined->pumps);
    }
    add_pipe(self->plan, pumps[0], pumps[1], PLAN_USUAL_CAPACITY);
    self->lines[line].joined_to_previous = true;
}

/* First those that connect the network, and then a few that add loops. */
static void add_spare_pipes(draft *self) {
    for (int line = 1; line < self->line_count; line++)
        if (may_join_to_previous(self, line) &&
            !are_connected(self->plan, self->lines[line - 1].first_pump,
                           self->lines[line].first_pump))
            join_to_previous(self, line);
    for (int left = ty_rng_between(&self->rng, 1, self->plan->team_size); left > 0; left--) {
        const int line = ty_rng_between(&self->rng, 1, self->line_count - 1);
        if (may_join_to_previous(self, line))
            join_to_previous(self, line);
    }
}

void ty_pipes_draw_plan(plan_entry entry, pipes_plan *plan) {
    *plan = (pipes_plan){entry.team_size, entry.break_percent};
    const int64_t name[] = {entry.team_size, entry.difficulty, entry.number};
    draft self = {plan, &grades[entry.difficulty - TY_EASIEST],
                  ty_rng_seeded(ty_hash_values(0, name, TY_COUNT(name)))};
    add_lines(&self);
    add_spare_pipes(&self);
}
