#include "course/roster/roster.h"

#include <stdlib.h>

enum { LEAST_LABEL_LENGTH = 8 };

int ty_roster_column(const ty_roster *roster, ty_column_kind kind) {
    for (int column = 0; column < roster->width; column++)
        if (roster->kinds[column] == kind)
            return column;
    return -1;
}

void ty_roster_name(const ty_roster *roster, int row, ty_text *out) {
    const size_t start = out->length;
    for (int column = 0; column < roster->width; column++) {
        const char *part = ty_csv_value(&roster->table, row, column);
        if (roster->kinds[column] != TY_NAME_COLUMN || !part[0])
            continue;
        ty_text_add(out, out->length > start ? " " : "");
        ty_text_add_printable(out, part);
    }
}

const char *ty_roster_id(const ty_roster *roster, int row, int column) {
    const char *value = ty_csv_value(&roster->table, row, column);
    const char *digits = value + strcspn(value, "0123456789");
    /* In German it is "Teilnehmer/in1204". A login that ends in a number has no space or slash. */
    const bool is_labelled = digits - value >= LEAST_LABEL_LENGTH && *digits &&
                             !digits[strspn(digits, "0123456789")] && strpbrk(value, " /");
    return is_labelled ? digits : value;
}

bool ty_roster_has_id(const ty_roster *roster, int row) {
    for (int column = 0; column < roster->width; column++)
        if (roster->kinds[column] == TY_ID_COLUMN && ty_csv_value(&roster->table, row, column)[0])
            return true;
    return false;
}

void ty_roster_free(ty_roster *roster) {
    if (!roster)
        return;
    ty_text_free(&roster->text);
    ty_text_free(&roster->mark_heading);
    ty_csv_free(&roster->table);
    free(roster->kinds);
    free(roster->students);
    free(roster);
}
