/* The exercise of writing the maze: its stages, its fields, and its rules as a student reads them.
 */
#include "games/maze/tools/exercise.h"

#include "games/maze/maze.h"

enum stage { MOVE, ITEMS, GUARD, EXIT, PLACE };

static void list_spots(const ty_level *base, ty_text *out) {
    const maze_level *level = maze_level_of(base);
    for (int i = 0; i < level->spot_count; i++)
        ty_text_printf(out, "%d,%d;", level->spots[i].x, level->spots[i].y);
}

static const ty_exercise_stage stages[] = {
    [MOVE] = {"move", "Read the map, find the start, and walk about.", ty_maze_move_cases},
    [ITEMS] = {"items", "Collect the needle, the tube and the ether.", ty_maze_items_cases},
    [GUARD] = {"guard", "Meet the guard, with or without the syringe.", ty_maze_guard_cases},
    [EXIT] = {"exit", "Get out.", ty_maze_exit_cases},
    [PLACE] = {"place",
               "Place the items at random. In this stage alone the level has no `items:` line, "
               "and the only line after `play` is `place`. Answer it with just these three fields.",
               ty_maze_place_cases, "place", list_spots},
    {0},
};

static const ty_exercise_field fields[] = {
    {MOVE, "at", "MacGyver's square"},
    {ITEMS, "items", "how many items he holds"},
    {GUARD, "asleep", "whether the guard is asleep: `yes` or `no`"},
    {GUARD, "result", "`playing`, `lost` or `won`"},
    {PLACE, "needle", "the square that you drew for the needle"},
    {PLACE, "tube", "the same for the tube"},
    {PLACE, "ether", "the same for the ether"},
    {0},
};

enum rule {
    WALKS,
    WALL,
    EDGE,
    COLLECTS,
    COLLECTS_ONCE,
    REACH,
    CAUGHT,
    SEDATES,
    COLLECTS_FIRST,
    STAYS_ASLEEP,
    EXIT_IS_FLOOR,
    WINS,
    EXIT_UNDER_GUARD,
    SPOTS,
    NEW_SPOTS
};

static const ty_exercise_rule rules[] = {
    [WALKS] = {MOVE, "at",
               "He starts on `S`. `up` takes 1 from his y, `down` adds 1 to it, `left` takes 1 "
               "from his x, and `right` adds 1 to it. Every square but a wall is floor."},
    [WALL] = {MOVE, "at", "A move into a wall is illegal, so nothing changes."},
    [EDGE] = {MOVE, "at", "A move off the map is illegal too. Nothing wraps around."},
    [COLLECTS] = {ITEMS, "items", "Walking onto an item collects it. Any order will do."},
    [COLLECTS_ONCE] = {ITEMS, "items", "An item that he has collected is gone from its square."},
    [REACH] = {GUARD, "asleep result",
               "He meets the guard by stepping onto a square whose distance from the guard is "
               "`guard_reach` or less. The distance is the difference in x plus the difference in "
               "y, whatever walls are between; so 0 is the guard's own square. Further away, "
               "nothing happens."},
    [CAUGHT] = {GUARD, "asleep result",
                "If he meets the guard without all three items, the game is lost. He still makes "
                "the step."},
    [SEDATES] = {GUARD, "asleep result items",
                 "If he meets the guard with all three items, the guard falls asleep. He keeps "
                 "the items, and the game goes on."},
    [COLLECTS_FIRST] = {GUARD, "asleep result items",
                        "An item on the square that he steps onto is collected before he meets "
                        "the guard."},
    [STAYS_ASLEEP] = {GUARD, "at asleep result",
                      "A guard who is asleep stays asleep, and his square is floor."},
    [EXIT_IS_FLOOR] = {EXIT, "at result", "While the guard is awake, the exit is plain floor."},
    [WINS] = {EXIT, "result",
              "He wins on the exit with the guard asleep, even if the guard fell asleep on that "
              "very step."},
    [EXIT_UNDER_GUARD] = {EXIT, "result", "On a map with no `E`, the exit is the guard's square."},
    [SPOTS] = {PLACE, "needle tube ether",
               "Each item lies on floor that he can walk to from the start without meeting the "
               "guard, which also rules out every square within `guard_reach`. He may cross the "
               "exit on the way. No item lies on another, on the start or on the exit."},
    [NEW_SPOTS] = {PLACE, "needle tube ether",
                   "The items get new places at every launch, with the same chance for each of "
                   "those squares."},
    {0},
};

static void describe(const ty_level *level, const ty_state *any_state, ty_text *out) {
    (void)level;
    const maze_state *state = maze_state_of(any_state);
    ty_text_printf(out, " at=%d,%d items=%d asleep=%s", state->player.x, state->player.y,
                   state->held_count, ty_yes_no(state->asleep));
}

static ty_rule_set rules_used(const ty_exercise_step *step) {
    const maze_level *level = maze_level_of(step->level);
    const maze_state *before = maze_state_of(step->before), *after = maze_state_of(step->after);
    const ty_point to = ty_beside(before->player, step->asked->orders[0].action.slots[0]);
    if (step->played->count == 0)
        return ty_rule_if(true, ty_grid_holds(&level->base.map, to) ? WALL : EDGE);

    bool on_item = false;
    for (int item = 0; item < MAZE_ITEMS; item++)
        on_item |= ty_same(before->items[item], to);
    const bool collects = after->held_count > before->held_count;
    const bool meets = !before->asleep && maze_in_reach(level, to);
    /* The early stages keep well away, so that a wrong reach doesn't cost them too. */
    const bool is_near = ty_distance(to, level->guard) <= level->base.options[MAZE_GUARD_REACH] + 2;
    const bool on_exit = ty_same(to, level->exit);
    return ty_rule_if(true, WALKS) | ty_rule_if(collects, COLLECTS) |
           ty_rule_if(on_item && !collects, COLLECTS_ONCE) |
           ty_rule_if(!before->asleep && (is_near || step->stage >= GUARD), REACH) |
           ty_rule_if(meets && !after->asleep, CAUGHT) |
           ty_rule_if(meets && after->asleep, SEDATES) |
           ty_rule_if(meets && collects && after->asleep, COLLECTS_FIRST) |
           ty_rule_if(before->asleep, STAYS_ASLEEP) |
           ty_rule_if(on_exit && !after->asleep && !meets, EXIT_IS_FLOOR) |
           ty_rule_if(on_exit && after->asleep, WINS) |
           ty_rule_if(on_exit && after->asleep && ty_same(to, level->guard), EXIT_UNDER_GUARD);
}

static void invent_level(int stage, ty_rng *rng, ty_text *out) {
    enum { START, GUARDS, EXITS, FIRST_ITEM, MARKS = FIRST_ITEM + MAZE_ITEMS };
    ty_grid map;
    ty_point at[MARKS];
    const int least_area =
        stage < GUARD ? ty_rng_between(rng, 30, 70) : ty_rng_between(rng, 12, 30);
    if (!ty_invent_map(&map, least_area, "....#", rng))
        return;
    ty_invent_squares(&map, MARKS, at, rng);
    for (int mark = 0; mark < MARKS; mark++)
        map.tiles[ty_grid_index(&map, at[mark])] = "SGE..."[mark];
    if (stage >= EXIT && ty_rng_percent(rng, 30))
        map.tiles[ty_grid_index(&map, at[EXITS])] = MAZE_FLOOR;
    if (stage >= GUARD)
        ty_text_printf(out, "guard_reach: %d\n", ty_rng_below(rng, 3));
    if (stage != PLACE)
        ty_write_squares(out, "items", at + FIRST_ITEM, MAZE_ITEMS);
    ty_write_map(out, &map);
    ty_grid_free(&map);
}

const ty_exercise ty_maze_exercise = {
    .input = "MacGyver is locked in a maze whose exit a guard watches. A needle, a tube and some "
             "ether make a syringe that puts the guard to sleep.\n\n"
             "In the map, `#` is a wall, `.` is floor, `S` is the start, `G` is the guard and `E` "
             "is the exit. The line `items:` gives the squares of the needle, the tube and the "
             "ether, in that order.\n\n"
             "Each line after `play` is `up`, `down`, `left` or `right`.",
    .stages = stages,
    .fields = fields,
    .rules = rules,
    .plain_tile = MAZE_FLOOR,
    .describe = describe,
    .rules_used = rules_used,
    .invent_level = invent_level,
};
