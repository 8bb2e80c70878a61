#include "base/base64.h"
#include "base/heap.h"
#include "base/tidy.h"
#include "base/untrusted.h"
#include "support/scripted_game.h"

GAME_TEST(line_ends_and_invisible_marks_are_tidied_away) {
    ty_text text = {0};
    assert_true(ty_text_tidy(&text, ty_span_of("\xef\xbb\xbfx\r\ny\rz\ncafé\xc2\xa0!\x1a"), NULL));
    assert_string_equal(text.data, "x\ny\nz\ncafé !");
    ty_text_free(&text);
}

GAME_TEST(what_is_not_utf8_is_refused_with_its_line) {
    const ty_span texts[] = {ty_span_of("a\r\nb\rcaf\xe9"), {"\n\nabc\0d", 7}};
    for (int i = 0; i < TY_COUNT(texts); i++) {
        ty_text text = {0};
        ty_error error;
        assert_false(ty_text_tidy(&text, texts[i], &error));
        assert_int_equal(error.line, 3);
        ty_text_free(&text);
    }
}

GAME_TEST(printable_text_cannot_steer_a_terminal) {
    ty_text text = {0};
    ty_text_add_printable(&text, "é\033[2J\xc2\x9b\xff\xe0\x80\x80\n");
    assert_string_equal(text.data, "é?[2J??????");
    ty_text_free(&text);
}

GAME_TEST(numbers_are_read_whole_or_not_at_all) {
    int64_t value = 0;
    uint64_t large = 0;
    assert_true(ty_span_to_int(ty_span_of(" -12 "), &value) && value == -12);
    assert_true(ty_span_to_unsigned(ty_span_of("18446744073709551615"), &large) &&
                large == UINT64_MAX);
    assert_false(ty_span_to_unsigned(ty_span_of("18446744073709551616"), &large));
    static const char *const wrong[] = {"", "-", "1x", "1.5", "1 2", "9223372036854775808"};
    for (int i = 0; i < TY_COUNT(wrong); i++)
        assert_false(ty_span_to_int(ty_span_of(wrong[i]), &value));
}

GAME_TEST(a_copy_never_ends_in_half_a_character) {
    char out[4];
    assert_false(ty_span_copy(ty_span_of("abé"), out, sizeof out));
    assert_string_equal(out, "ab");
}

GAME_TEST(advice_names_a_near_word_or_else_all_of_them) {
    static const char *const words[] = {"power", "people", "base", NULL};
    ty_text text = {0};
    ty_text_add_advice(&text, ty_span_of("pwoer"), words);
    ty_text_add_advice(&text, ty_span_of("energy"), words);
    assert_string_equal(text.data, "did you mean \"power\"?use power, people or base");
    ty_text_free(&text);
}

GAME_TEST(json_comes_back_as_it_was_written) {
    static const char json[] =
        " {\"a\": [1, -2.50, true, null, {}], \"b\\n\": \"\\u00e9\\ud83d\\ude00\\\"\", \"c\": 3.0}";
    ty_json *root = ty_json_parse(json, strlen(json), NULL);
    ty_text text = {0};
    int whole = 0;
    ty_json_copy(&text, NULL, root);
    assert_string_equal(text.data,
                        "{\"a\":[1,-2.50,true,null,{}],\"b\\u000a\":\"é😀\\\"\",\"c\":3.0}");
    assert_true(ty_json_get_int(root, "c", 0, 9, &whole) && whole == 3);
    assert_false(ty_json_get_int(root, "c", 4, 9, &whole));
    ty_text_free(&text);
    ty_json_free(root);
}

GAME_TEST(broken_or_deep_json_is_refused) {
    static const char *const wrong[] = {
        "",
        "{",
        "[1,]",
        "{\"a\" 1}",
        "{'a':1}",
        "01",
        "1.",
        "1e",
        "\"\\x\"",
        "\"\n\"",
        "[] x",
        "nul",
        "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"};
    for (int i = 0; i < TY_COUNT(wrong); i++)
        assert_null(ty_json_parse(wrong[i], strlen(wrong[i]), NULL));
}

/* SplitMix64's first values from the seed 1234567. */
GAME_TEST(the_generator_is_splitmix64) {
    ty_rng rng = {1234567};
    assert_int_equal(ty_rng_next(&rng), 6457827717110365317U);
    assert_int_equal(ty_rng_next(&rng), 3203168211198807973U);
}

GAME_TEST(a_heap_hands_out_its_keys_in_order) {
    ty_heap heap = {0};
    ty_rng rng = ty_rng_seeded(1);
    for (int i = 0; i < 500; i++)
        assert_true(ty_heap_push(&heap, (uint64_t)ty_rng_below(&rng, 100)));
    for (uint64_t last = 0; heap.count > 0;) {
        const uint64_t key = ty_heap_pop(&heap);
        assert_true(key >= last);
        last = key;
    }
    ty_heap_free(&heap);
}

static void assert_base64(const char *bytes, ty_base64_form form, const char *expected) {
    ty_text digits = {0}, back = {0};
    ty_base64_encode(&digits, ty_span_of(bytes), form);
    assert_string_equal(ty_text_string(&digits), expected);
    if (form == TY_BASE64_STANDARD) {
        assert_true(ty_base64_decode(&back, ty_span_of(expected)));
        assert_string_equal(ty_text_string(&back), bytes);
    }
    ty_text_free(&digits);
    ty_text_free(&back);
}

GAME_TEST(base64_follows_its_standard) {
    assert_base64("", TY_BASE64_STANDARD, "");
    assert_base64("foob", TY_BASE64_STANDARD, "Zm9vYg==");
    assert_base64("fooba", TY_BASE64_STANDARD, "Zm9vYmE=");
    assert_base64("foobar", TY_BASE64_STANDARD, "Zm9vYmFy");
    assert_base64("\xfb\xff", TY_BASE64_STANDARD, "+/8=");
    assert_base64("\xfb\xff", TY_BASE64_FOR_URLS, "-_8");
    ty_text bytes = {0};
    assert_true(ty_base64_decode(&bytes, ty_span_of(" Zm\r\n9v\t")));
    assert_string_equal(ty_text_string(&bytes), "foo");
    assert_false(ty_base64_decode(&bytes, ty_span_of("Zm-v")));
    ty_text_free(&bytes);
}

GAME_TEST(a_colour_is_a_hash_and_six_digits) {
    uint32_t rgb = 0;
    assert_true(ty_read_rgb("#0aB1c2", &rgb));
    assert_int_equal(rgb, 0x0ab1c2);
    const char *const wrong[] = {NULL, "", "#abc", "#0ab1c2d", "00ab1c2", "#0xb1c2"};
    for (int i = 0; i < TY_COUNT(wrong); i++)
        assert_false(ty_read_rgb(wrong[i], &rgb));
}
