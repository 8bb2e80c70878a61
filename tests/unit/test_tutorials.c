/* Each tutorial played through in the app, by touch and by keys, and what happens on going wrong.
 */

#include "support/fingers.h"
#include "support/testing.h"
#include "tileyard/registry.h"

enum { TICK_MS = 300, PATIENCE_MS = 12000, TURNS_MS = 5000 };

/* A lesson's steps, with | between them. In "#>>a", each character is a button, and "." lets a tick
 * pass. "@3,4" taps a square, and "~A=B" drags. "!A" picks from a list. Anything else is tapped,
 * and then confirmed unless it ends with "?". */
typedef const char *const script[];

static int on_a_phone(void **state, int width, int height) {
    ty_fake *fake = ty_fake_new(width, height);
    fake->config.touch = fake->config.in_browser = true;
    *state = fake;
    return 0;
}

static int upright(void **state) { return on_a_phone(state, 390, 810); }
static int sideways(void **state) { return on_a_phone(state, 844, 390); }

static int in_a_terminal(void **state) {
    *state = ty_fake_new(80, 24);
    return 0;
}

static void start(ty_fake *fake, const char *game) {
    ty_fake_start(fake);
    ty_fake_click(fake, ty_find_game(game, NULL)->title);
    ty_fake_click(fake, "Tutorial");
}

/* The number in the banner, or 0 once that has gone. */
static int lesson_shown(const ty_fake *fake) {
    for (int i = 0; i < fake->scene->region_count; i++) {
        const char *label = ty_scene_string(fake->scene, fake->scene->regions[i].label);
        if (*label && strchr(label, '/') && label[strspn(label, "0123456789/")] == '\0')
            return (int)strtol(label, NULL, 10);
    }
    return 0;
}

static void touch_button(ty_fake *fake, int button) {
    static const ty_spot ways[] = {{0.5F, 0.1F}, {0.5F, 0.9F}, {0.1F, 0.5F}, {0.9F, 0.5F}};
    const char *labels[] = {"Shoot", "Lay mine",
                            ty_fake_find(fake, "Drop flag") ? "Drop flag" : "Take flag",
                            "Charge gun"};
    const bool has_stick = ty_fake_find(fake, "Stick");
    const ty_spot to = button >= TY_BUTTON_A ? ty_fake_middle(fake, labels[button - TY_BUTTON_A])
                                             : ty_fake_spot(fake, has_stick ? "Stick" : "Board",
                                                            ways[button].x, ways[button].y);
    ty_finger_down(fake, 1, has_stick ? to : ty_fake_middle(fake, "Board"));
    ty_finger_move(fake, 1, to);
    ty_finger_up(fake, 1, to);
}

static void press_buttons(ty_fake *fake, const char *letters) {
    static const char names[] = "^v<>abcd";
    static const int keys[] = {TY_KEY_UP, TY_KEY_DOWN, TY_KEY_LEFT, TY_KEY_RIGHT,
                               ' ',       'e',         'q',         'f'};
    for (; *letters; letters++) {
        const double end_ms = fake->now_ms + TICK_MS;
        const char *name = strchr(names, *letters);
        if (name && fake->config.touch)
            touch_button(fake, (int)(name - names));
        else if (name)
            ty_fake_input(fake, (ty_input){TY_INPUT_KEY_DOWN, keys[name - names]});
        ty_fake_wait(fake, end_ms - fake->now_ms);
    }
}

static void confirm(ty_fake *fake) {
    ty_finger_tap(fake, ty_fake_middle(fake, ty_fake_find(fake, "Desert") ? "Confirm" : "Go"));
    ty_fake_wait(fake, TURNS_MS);
}

static void take_step(ty_fake *fake, char *step) {
    char *last = step + strlen(step) - 1, *equals = strchr(step, '=');
    ty_span numbers = ty_span_of(step + 1);
    ty_point square;
    if (*step == '#') {
        press_buttons(fake, step + 1);
    } else if (*step == '!') {
        ty_fake_focus(fake, step + 1);
        ty_fake_key(fake, TY_KEY_ENTER);
        ty_fake_wait(fake, TURNS_MS);
    } else if (*last == '?') {
        *last = '\0';
        ty_fake_click(fake, step);
        ty_fake_wait(fake, 2 * TICK_MS);
    } else if (equals) {
        *equals = '\0';
        ty_finger_drag(fake, ty_fake_middle(fake, step + 1), ty_fake_middle(fake, equals + 1));
        confirm(fake);
    } else {
        const bool is_square = *step == '@' && ty_span_point(&numbers, &square);
        ty_finger_tap(fake, is_square ? ty_fake_square(fake, square.x, square.y)
                                      : ty_fake_middle(fake, step));
        confirm(fake);
    }
}

/* Each lesson must wait for its last step, and end with it. */
static void play_lessons(ty_fake *fake, script lessons) {
    for (int lesson = 1; *lessons; lesson++, lessons++) {
        ty_span rest = ty_span_of(*lessons), words;
        ty_fake_wait(fake, 10 * TICK_MS);
        while (ty_span_split(&rest, '|', &words)) {
            char step[64];
            ty_span_copy(words, step, sizeof step);
            if (lesson_shown(fake) != lesson)
                fail_msg("lesson %d shows before \"%s\" of lesson %d", lesson_shown(fake), step,
                         lesson);
            take_step(fake, step);
        }
        for (int waited = 0; waited < PATIENCE_MS && lesson_shown(fake) == lesson;
             waited += TICK_MS)
            ty_fake_wait(fake, TICK_MS);
    }
}

static void assert_completes(ty_fake *fake, const char *game, script lessons) {
    start(fake, game);
    play_lessons(fake, lessons);
    ty_fake_expect(fake, "Tutorial complete");
}

static script MAZE_LESSONS = {
    "#>|#>", "#>>|#>", "#>>>>>>vv^^<<vv<<<<v|#v", "#^^>>>>vv>>|#v", "#v|#>", "#><<<vv>>v|#v", NULL};

static void the_maze_tutorial_can_be_completed(void **state) {
    assert_completes(*state, "maze", MAZE_LESSONS);
    ty_fake_expect(*state, "3 of 3 stars");
}

static void a_move_over_par_fails_the_lesson_on_stars(void **state) {
    ty_fake *fake = *state;
    start(fake, "maze");
    play_lessons(fake, (script){MAZE_LESSONS[0], MAZE_LESSONS[1], MAZE_LESSONS[2], MAZE_LESSONS[3],
                                MAZE_LESSONS[4], NULL});
    assert_true(ty_fake_shows(fake, "par 10"));
    press_buttons(fake, "<<vv^^>>>>");
    ty_fake_expect(fake, "Try it again");
}

static void the_botmod_tutorial_can_be_completed(void **state) {
    assert_completes(*state, "botmod",
                     (script){"#>", "#>", "#>|#>", "#<<<v|#v", "#^^>>><<<v|#v", "#>>>>>|#<",
                              "#v>>>>>^v<<<<<|#^", "Skis?|Build?|#>>>>><<<<|#<",
                              "Medium?|Build?|#>>>>><<<<|#<", NULL});
}

static void the_ctf_tutorial_can_be_completed(void **state) {
    assert_completes(*state, "ctf",
                     (script){"#>|#>", "#>>>>|#v", "#>>|#>", "#d", "#>>ad|#a", "#>>>>|#>",
                              "#.>>>|#a", "#......>>>b<<", "#......>>>b>>", "#>>a|#a", "#c|#>>|#c",
                              "#>>>>>>>>vv|#c", "#^^<<<<<<<|#c", NULL});
}

static void the_pipes_tutorial_can_be_completed_on_the_network(void **state) {
    assert_completes(*state, "pipes",
                     (script){"North", "End turn", "a|Puncture", "North", "Arrow on c",
                              "End turn|a|Repair", "End turn|Spring", "End turn|Repair",
                              "~End of d at nothing=South", "Turn pump?|Arrow on d",
                              "~End of c at nothing=South", "~End of b at South=City",
                              "~End of e at North=City|~End of d at nothing=North",
                              "End turn|Take pump", "b|Insert pump", "a|Grease|Spring",
                              "a|Glue|North", "End turn|a|Repair|North|End turn|End turn", NULL});
}

static void the_pipes_tutorial_can_be_completed_from_the_list(void **state) {
    assert_completes(
        *state, "pipes",
        (script){
            "!Walk to b|!Walk to North", "!End", "!Walk to a|!Puncture", "!Walk to North",
            "!Turn the|!In by a|!Out by c", "!End|!Walk to b|!Walk to North|!Walk to a|!Repair",
            "!End|!Walk to d|!Walk to South|!Walk to c|!Walk to Spring", "!End|!Repair",
            "!Grab|!Walk to b|!Walk to North|!Walk to e|!Walk to South|!Attach",
            "!Turn the|!In by c|!Out by d", "!Grab|!Walk to b|!Walk to South|!Attach",
            "!Detach b|!Walk to d|!Walk to City|!Attach",
            "!Detach e|!Walk to b|!Walk to City|!Attach|!Grab|!Walk to b|!Walk to North|!Attach",
            "!End|!Take", "!Walk to b|!Insert", "!Walk to a|!Grease|!Walk to Spring",
            "!Walk to a|!Glue|!Walk to North", "!End|!Walk to a|!Repair|!Walk to North|!End|!End",
            NULL});
}

static void a_lesson_that_goes_wrong_starts_again(void **state) {
    ty_fake *fake = *state;
    start(fake, "botmod");
    play_lessons(fake, (script){"#>", "@2,1", "@4,1", "@1,3", "@4,1|@1,3", "#>>>>><", NULL});
    press_buttons(fake, ">>>>><");
    ty_fake_expect(fake, "Try it again");
    ty_fake_wait(fake, TURNS_MS);
    assert_int_equal(lesson_shown(fake), 7);
    ty_fake_expect(fake, "at 0,0 with 16 power");
}

static void ending_turns_passes_no_lesson_that_asks_for_more(void **state) {
    ty_fake *fake = *state;
    start(fake, "pipes");
    for (int turns = 0; turns < 4; turns++)
        take_step(fake, (char[]){"End turn"});
    assert_int_equal(lesson_shown(fake), 1);
}

#define ON(test, device) cmocka_unit_test_setup_teardown(test, device, ty_fake_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON(the_maze_tutorial_can_be_completed, upright),
        ON(the_maze_tutorial_can_be_completed, in_a_terminal),
        ON(a_move_over_par_fails_the_lesson_on_stars, upright),
        ON(the_botmod_tutorial_can_be_completed, sideways),
        ON(the_botmod_tutorial_can_be_completed, in_a_terminal),
        ON(the_ctf_tutorial_can_be_completed, sideways),
        ON(the_ctf_tutorial_can_be_completed, in_a_terminal),
        ON(the_pipes_tutorial_can_be_completed_on_the_network, upright),
        ON(the_pipes_tutorial_can_be_completed_on_the_network, sideways),
        ON(the_pipes_tutorial_can_be_completed_from_the_list, in_a_terminal),
        ON(a_lesson_that_goes_wrong_starts_again, upright),
        ON(ending_turns_passes_no_lesson_that_asks_for_more, upright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
