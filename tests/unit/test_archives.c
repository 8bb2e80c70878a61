/* Reading archives. */
#include <string.h>

#include "runner/project/archive.h"
#include "support/testing.h"
#include "tileyard/random.h"

/* One deflated file of forty a's, whose name is "é.py" in the code page of DOS. */
static const char small_zip[] =
    "\x50\x4b\x03\x04\x14\x00\x00\x00\x08\x00\x00\x00\x21\x00\x25\x8a\x5b\xc9\x06\x00\x00\x00"
    "\x28\x00\x00\x00\x04\x00\x00\x00\x82\x2e\x70\x79\x4b\x4c\x24\x0e\x00\x00\x50\x4b\x01\x02"
    "\x14\x03\x14\x00\x00\x00\x08\x00\x00\x00\x21\x00\x25\x8a\x5b\xc9\x06\x00\x00\x00\x28\x00"
    "\x00\x00\x04\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x80\x01\x00\x00\x00\x00\x82\x2e"
    "\x70\x79\x50\x4b\x05\x06\x00\x00\x00\x00\x01\x00\x01\x00\x32\x00\x00\x00\x28\x00\x00\x00"
    "\x00\x00";

/* Gives the name and the bytes of its last file. */
static bool read_zip(const char *bytes, const char *encoding, ty_text *name, ty_text *contents) {
    const ty_archive_source source = {
        .bytes = {bytes, sizeof small_zip - 1}, .encoding = encoding, .max_mb = 1};
    ty_archive *archive = ty_archive_open(&source, NULL);
    ty_text_clear(name);
    ty_text_clear(contents);
    for (ty_archive_file file; archive && ty_archive_next(archive, &file);) {
        ty_text_add(name, file.path);
        for (ty_span piece; ty_archive_read(archive, &piece);)
            ty_text_add_bytes(contents, piece.data, piece.length);
    }
    return archive && ty_archive_close(archive, NULL);
}

TEST(a_name_is_decoded_only_as_declared) {
    ty_text name = {0}, contents = {0};
    assert_true(read_zip(small_zip, NULL, &name, &contents));
    assert_string_equal(name.data, "\x82.py");
    assert_true(read_zip(small_zip, "CP437", &name, &contents));
    assert_string_equal(name.data, "é.py");
    ty_text_free(&name);
    ty_text_free(&contents);
}

TEST(a_damaged_zip_is_refused_or_gives_the_right_bytes) {
    ty_text name = {0}, contents = {0};
    ty_rng rng = ty_rng_seeded(3);
    for (int trial = 0; trial < 2000; trial++) {
        char damaged[sizeof small_zip];
        memcpy(damaged, small_zip, sizeof damaged);
        for (int i = ty_rng_between(&rng, 1, 4); i > 0; i--)
            damaged[ty_rng_below(&rng, sizeof damaged)] =
                (char)(ty_rng_percent(&rng, 30) ? 0xFF : ty_rng_below(&rng, 256));
        if (read_zip(damaged, NULL, &name, &contents) && name.length > 0)
            assert_int_equal(strspn(ty_text_string(&contents), "a"), 40);
    }
    ty_text_free(&name);
    ty_text_free(&contents);
}
