/* Reading archives. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "runner/bundle.h"
#include "tileyard/random.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_zip_is_refused_or_gives_the_right_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
