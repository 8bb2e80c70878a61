#include "support/testing.h"
#include "support/weights_file.h"

static ty_network *read_and_free(ty_text *file) {
    ty_network *network = ty_network_read(file->data, file->length, NULL);
    assert_non_null(network);
    ty_text_free(file);
    return network;
}

static void add_output(ty_text *file, double scale, int bias, int first, int second) {
    add_number(file, (uint32_t)(scale * (1 << 24)));
    add_number(file, (uint32_t)bias);
    ty_text_add_char(file, (char)first);
    ty_text_add_char(file, (char)second);
}

TEST(a_small_network_gives_the_outputs_worked_out_by_hand) {
    ty_text file = {0};
    add_header(&file, "maze", "test", 2, 2);
    add_number(&file, 2);
    add_output(&file, 0.5, 1, 3, 2); /* (3 * 5 - 2 * 4) / 2 rounds to 4, and the bias makes 5 */
    add_output(&file, 1, 0, -1, 1);  /* -9, which becomes 0 */
    add_number(&file, 2);
    add_output(&file, 2, -100, 7, 50);
    add_output(&file, 0.25, 0, -3, 50);
    add_checksum(&file);
    ty_network *network = read_and_free(&file);
    int32_t outputs[2];
    ty_network_run(network, (const int8_t[]){5, -4}, outputs);
    assert_int_equal(outputs[0], -30);
    assert_int_equal(outputs[1], -4);
    ty_network_free(network);
}

TEST(vector_instructions_change_no_output) {
    ty_rng rng = ty_rng_seeded(1);
    for (int trial = 0; trial < 40; trial++) {
        /* The first trials have the widest layers and the largest scales. */
        int widths[5] = {0};
        for (int i = 0; i < 2 + trial % 3; i++)
            widths[i] = trial < 3 ? TY_MAX_WIDTH : ty_rng_between(&rng, 1, 100);
        ty_text file = random_weights("maze", "test", widths, INT32_MAX >> trial / 3, &rng);
        ty_network *network = read_and_free(&file);
        int8_t inputs[TY_MAX_WIDTH];
        for (int i = 0; i < widths[0]; i++)
            inputs[i] = (int8_t)(ty_rng_percent(&rng, 60) ? ty_rng_next(&rng) : 0);
        int32_t quick[TY_MAX_WIDTH], portable[TY_MAX_WIDTH];
        ty_network_run(network, inputs, quick);
        network->uses_avx2 = false;
        ty_network_run(network, inputs, portable);
        assert_memory_equal(quick, portable, (size_t)network->outputs * sizeof *quick);
        ty_network_free(network);
    }
}

static void assert_refused(const ty_text *file, size_t length, const char *cause) {
    ty_error error = {0};
    assert_null(ty_network_read(file->data, length, &error));
    assert_int_equal(error.kind, TY_BAD_INPUT);
    assert_non_null(strstr(error.message, cause));
}

TEST(a_file_that_is_cut_or_changed_anywhere_is_refused) {
    enum { MAGIC_END = 8, FORMAT_END = 12 };
    ty_rng rng = ty_rng_seeded(2);
    ty_text file = random_weights("maze", "test", (const int[]){3, 4, 2, 0}, 1 << 20, &rng);
    for (size_t i = 0; i < file.length; i++) {
        assert_refused(&file, i, i < MAGIC_END ? "not a weights file" : "cut short");
        file.data[i] ^= 2;
        assert_refused(&file, file.length,
                       i < MAGIC_END    ? "not a weights file"
                       : i < FORMAT_END ? "reads only 1"
                                        : "damaged");
        file.data[i] ^= 2;
    }
    ty_network_free(read_and_free(&file));
}

TEST(layers_that_are_too_many_or_too_wide_are_refused) {
    static const int shapes[][TY_MAX_LAYERS + 3] = {
        {3}, {TY_MAX_WIDTH + 1, 1}, {1, TY_MAX_WIDTH + 1}, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
    ty_rng rng = ty_rng_seeded(3);
    for (int i = 0; i < TY_COUNT(shapes); i++) {
        ty_text file = random_weights("maze", "test", shapes[i], 1, &rng);
        assert_refused(&file, file.length, "layers don't fit");
        ty_text_free(&file);
    }
}
