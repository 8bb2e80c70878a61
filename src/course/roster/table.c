#include "course/roster/table.h"

#include <csv.h>
#include <stdlib.h>

#include "base/array.h"

typedef struct parsing {
    ty_csv *table;
    size_t at, cell_start; /* the byte that the parser has, and where this cell began */
    int line;
    ty_csv_row row;
    ty_text cell;
    bool failed;
} parsing;

/* No-break spaces, and the wide forms of East Asian keyboards, read as the plain characters. */
static void add_plainly(ty_text *out, const char *bytes, size_t length) {
    enum {
        NO_BREAK = 0xA0,
        NARROW_NO_BREAK = 0x202F,
        WIDE_SPACE = 0x3000,
        WIDE_FIRST = 0xFF01,
        WIDE_LAST = 0xFF5E
    };
    for (const char *end = bytes + length; bytes < end;) {
        uint32_t letter = ty_utf8_next(&bytes, end);
        if (letter == NO_BREAK || letter == NARROW_NO_BREAK || letter == WIDE_SPACE)
            letter = ' ';
        else if (letter >= WIDE_FIRST && letter <= WIDE_LAST)
            letter = letter - WIDE_FIRST + '!';
        ty_text_add_codepoint(out, letter);
    }
}

static void take_cell(void *bytes, size_t length, void *context) {
    parsing *job = context;
    ty_csv *table = job->table;
    ty_text_clear(&job->cell);
    add_plainly(&job->cell, length ? bytes : "", length);
    const ty_span value = ty_span_trim(ty_span_of(ty_text_string(&job->cell)));
    const ty_csv_cell cell = {job->cell_start, job->at, table->values.length};
    job->failed |= !TY_APPEND(table->cells, table->cell_count, table->cell_room, cell);
    ty_text_add_bytes(&table->values, value.data, value.length);
    ty_text_add_char(&table->values, '\0');
    job->cell_start = job->at + 1;
    job->row.count++;
    if (value.length > 0)
        job->row.width = job->row.count;
}

static void take_row(int ending, void *context) {
    parsing *job = context;
    ty_csv *table = job->table;
    if (job->row.width > 0)
        job->failed |= !TY_APPEND(table->rows, table->row_count, table->row_room, job->row);
    job->cell_start = job->at + 1;
    job->row = (ty_csv_row){.line = job->line + (ending == '\n'), .first_cell = table->cell_count};
}

bool ty_csv_parse(ty_csv *table, ty_span text, char delimiter, ty_error *error) {
    struct csv_parser parser;
    parsing job = {table, .line = 1, .row = {.line = 1}};
    table->delimiter = delimiter;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    /* A byte at a time, since libcsv doesn't say where a cell was. */
    for (; job.at < text.length && !job.failed; job.at++) {
        job.failed = csv_parse(&parser, text.data + job.at, 1, take_cell, take_row, &job) != 1;
        job.line += text.data[job.at] == '\n';
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool is_whole = csv_fini(&parser, take_cell, take_row, &job) == 0;
    csv_free(&parser);
    ty_text_free(&job.cell);
    if (job.failed || table->values.failed)
        return ty_out_of_memory(error);
    return is_whole || ty_reject(error, job.row.line, "a quotation mark here is never closed");
}

void ty_csv_free(ty_csv *table) {
    free(table->rows);
    free(table->cells);
    ty_text_free(&table->values);
    *table = (ty_csv){0};
}

const char *ty_csv_value(const ty_csv *table, int row, int column) {
    if (row < 0 || row >= table->row_count || column < 0 || column >= table->rows[row].count)
        return "";
    return table->values.data + table->cells[table->rows[row].first_cell + column].value;
}

static void add_value(ty_text *out, const char *value, char delimiter) {
    const char special[] = {delimiter, '"', '\r', '\n', '\0'};
    if (!strpbrk(value, special)) {
        ty_text_add(out, value);
        return;
    }
    const size_t size = csv_write(NULL, 0, value, strlen(value));
    if (ty_text_reserve(out, size)) {
        out->length += csv_write(out->data + out->length, size, value, strlen(value));
        out->data[out->length] = '\0';
    }
}

void ty_csv_replace(ty_csv_copy *copy, int row, int column, const char *value) {
    const ty_csv *table = copy->table;
    const int count = table->rows[row].count;
    const ty_csv_cell *cell =
        &table->cells[table->rows[row].first_cell + (column < count ? column : count - 1)];
    const size_t kept = column < count ? cell->start : cell->end;
    ty_text_add_bytes(copy->out, copy->text.data + copy->copied, kept - copy->copied);
    for (int added = count; added <= column; added++)
        ty_text_add_char(copy->out, table->delimiter);
    add_value(copy->out, value, table->delimiter);
    copy->copied = cell->end;
}

void ty_csv_finish(ty_csv_copy *copy) {
    ty_text_add_bytes(copy->out, copy->text.data + copy->copied, copy->text.length - copy->copied);
}
