/* Ratings, the sequential test, zips, starters and guests. */
#include <math.h>
#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "course/tournament/rating.h"
#include "runner/bundle.h"
#include "runner/guest.h"
#include "runner/starter.h"
#include "tileyard/random.h"

static bool wins(ty_rng *rng, double lead) {
    return ty_rng_below(rng, 1 << 20) < (1 << 20) * ty_score_of_elo(lead);
}

static void three_wins_in_four_are_191_elo(void **unused) {
    (void)unused;
    ty_rating ratings[2];
    assert_true(ty_rate(2, (const double[]){0, 3000, 1000, 0}, ratings));
    assert_float_equal(ratings[0].elo - ratings[1].elo, 400 * log10(3), 0.01);
    assert_float_equal(ratings[0].elo + ratings[1].elo, 2 * TY_AVERAGE_ELO, 0.01);
}

static void ratings_are_finite_for_the_unbeaten_and_for_those_who_never_played(void **unused) {
    (void)unused;
    enum { BOTS = 30 };
    static double points[BOTS * BOTS];
    ty_rating ratings[BOTS];
    for (int i = 0; i < BOTS - 1; i++)
        for (int j = i + 1; j < BOTS - 1; j++)
            points[i * BOTS + j] = 10000;
    assert_true(ty_rate(BOTS, points, ratings));
    for (int i = 0; i < BOTS; i++) {
        assert_true(isfinite(ratings[i].low) && ratings[i].low < ratings[i].high);
        assert_true(i >= BOTS - 2 || ratings[i].elo > ratings[i + 1].elo);
    }
    assert_float_equal(ratings[BOTS - 1].elo, TY_AVERAGE_ELO, 0.01);
}

static void the_intervals_hold_the_truth_19_times_in_20(void **unused) {
    (void)unused;
    enum { BOTS = 5, GAMES = 20, TOURNAMENTS = 400, APART = 70 };
    ty_rng rng = ty_rng_seeded(1);
    int held = 0;
    for (int tournament = 0; tournament < TOURNAMENTS; tournament++) {
        double points[BOTS * BOTS] = {0};
        ty_rating ratings[BOTS];
        for (int i = 0; i < BOTS; i++)
            for (int j = 0; j < i; j++)
                for (int game = 0; game < GAMES; game++)
                    points[wins(&rng, APART * (i - j)) ? i * BOTS + j : j * BOTS + i]++;
        assert_true(ty_rate(BOTS, points, ratings));
        for (int i = 0; i < BOTS; i++) {
            const double truth = TY_AVERAGE_ELO + APART * (i - (BOTS - 1) / 2.0);
            held += ratings[i].low < truth && truth < ratings[i].high;
        }
    }
    assert_in_range(held * 1000 / (TOURNAMENTS * BOTS), 935, 965);
}

/* Of a thousand tests in which one side has an advantage of 150 Elo. */
static int times_found_stronger(double lead) {
    ty_rng rng = ty_rng_seeded(2);
    int stronger = 0;
    for (int run = 0; run < 1000; run++) {
        ty_sprt test = {.elo1 = 30, .risk = 0.05};
        /* A side's advantage flattens a lead, so this is the one that scores as `lead` does. */
        const double true_lead = lead * 1.2;
        while (fabs(ty_sprt_ratio(&test)) < ty_sprt_bound(&test))
            test.pairs[2 * wins(&rng, true_lead + 150) + 2 * wins(&rng, true_lead - 150)]++;
        stronger += ty_sprt_ratio(&test) > 0;
    }
    return stronger;
}

static void the_sequential_test_is_wrong_about_one_time_in_twenty(void **unused) {
    (void)unused;
    assert_in_range(times_found_stronger(0), 25, 70);
    assert_in_range(times_found_stronger(30), 930, 975);
}

/* One deflated file of forty a's, whose name is "é.py" in the code page of DOS. */
static const char small_zip[] =
    "\x50\x4b\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00\x21\x00\x25\x8a\x5b\xc9\x06\x00\x00\x00"
    "\x28\x00\x00\x00\x04\x00\x00\x00\x82\x2e\x70\x79\x4b\x4c\x24\x0e\x00\x00\x50\x4b\x01\x02"
    "\x14\x03\x14\x00\x00\x00\x08\x00\x00\x00\x21\x00\x25\x8a\x5b\xc9\x06\x00\x00\x00\x28\x00"
    "\x00\x00\x04\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x80\x01\x00\x00\x00\x00\x82\x2e"
    "\x70\x79\x50\x4b\x05\x06\x00\x00\x00\x00\x01\x00\x01\x00\x32\x00\x00\x00\x28\x00\x00\x00"
    "\x00\x00";

static bool read_zip(const char *bytes, size_t length, ty_bundle *bundle) {
    ty_text archive = {0};
    ty_text_add_bytes(&archive, bytes, length);
    const bool ok = ty_zip_read(bundle, &archive, NULL);
    ty_text_free(&archive);
    return ok;
}

static void a_damaged_zip_is_refused_or_gives_the_right_bytes(void **unused) {
    (void)unused;
    ty_bundle bundle = {0};
    assert_true(read_zip(small_zip, sizeof small_zip - 1, &bundle));
    assert_string_equal(bundle.files[0].path, "é.py");
    ty_bundle_free(&bundle);
    ty_rng rng = ty_rng_seeded(3);
    for (int trial = 0; trial < 5000; trial++) {
        char damaged[sizeof small_zip];
        memcpy(damaged, small_zip, sizeof damaged);
        for (int i = ty_rng_between(&rng, 1, 4); i > 0; i--)
            damaged[ty_rng_below(&rng, sizeof damaged)] =
                (char)(ty_rng_percent(&rng, 30) ? 0xFF : ty_rng_below(&rng, 256));
        if (read_zip(damaged, sizeof damaged - 1, &bundle) && bundle.count > 0)
            assert_int_equal(strspn(ty_text_string(&bundle.files[0].bytes), "a"), 40);
        ty_bundle_free(&bundle);
    }
}

static void a_game_without_a_template_gets_the_generic_starter(void **unused) {
    (void)unused;
    static const char *const languages[] = {"python", "js", "C", "java"};
    for (int i = 0; i < TY_COUNT(languages); i++) {
        ty_text source = {0};
        const char *file;
        assert_true(
            ty_starter_write(languages[i], &(ty_game){.name = "fifth"}, &source, &file, NULL));
        assert_non_null(strstr(source.data, "Any one pick"));
        assert_null(strstr(source.data, "@include"));
        ty_text_free(&source);
    }
}

static ty_guest_news await_news(ty_guest *guest, ty_span *text) {
    ty_guest_news news;
    while ((news = ty_guest_poll(guest, text)) == TY_GUEST_QUIET)
        assert_int_equal(poll(&(struct pollfd){ty_guest_fd(guest), POLLIN, 0}, 1, 60000), 1);
    return news;
}

static void a_guest_takes_more_than_a_pipe_holds_and_says_how_it_ended(void **unused) {
    (void)unused;
    static char long_line[300000];
    memset(long_line, 'x', sizeof long_line);
    ty_guest *guest = ty_guest_start("head -n 1; echo oops >&2; exit 3", NULL);
    assert_non_null(guest);
    ty_guest_send(guest, (ty_span){long_line, sizeof long_line});
    ty_span text;
    assert_int_equal(await_news(guest, &text), TY_GUEST_LINE);
    assert_int_equal(text.length, sizeof long_line);
    assert_int_equal(await_news(guest, &text), TY_GUEST_ENDED);
    assert_true(ty_span_equals(text, "it crashed (exit code 3). The end of its stderr:\noops"));
    ty_guest_send(guest, ty_span_of("nobody reads this"));
    ty_guest_stop(guest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_wins_in_four_are_191_elo),
        cmocka_unit_test(ratings_are_finite_for_the_unbeaten_and_for_those_who_never_played),
        cmocka_unit_test(the_intervals_hold_the_truth_19_times_in_20),
        cmocka_unit_test(the_sequential_test_is_wrong_about_one_time_in_twenty),
        cmocka_unit_test(a_damaged_zip_is_refused_or_gives_the_right_bytes),
        cmocka_unit_test(a_game_without_a_template_gets_the_generic_starter),
        cmocka_unit_test(a_guest_takes_more_than_a_pipe_holds_and_says_how_it_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
