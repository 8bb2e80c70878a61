#include "course/roster/directory.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/array.h"
#include "system/letters.h"

enum { MOST_WORDS = 8 };

/* A spreadsheet may have made 001204 into 1204, 1,204 or 1204.0. */
static void add_id_key(ty_span id, ty_text *key) {
    bool is_number = id.length > 0;
    for (size_t i = 0; i < id.length; i++)
        is_number = is_number && strchr("0123456789.,' ", id.data[i]);
    for (size_t zeros = 1;
         is_number && zeros <= 2 && zeros + 1 < id.length && id.data[id.length - zeros] == '0';
         zeros++)
        if (strchr(".,", id.data[id.length - zeros - 1])) {
            id.length -= zeros + 1;
            break;
        }
    for (size_t i = 0; i < id.length; i++)
        if (!is_number ||
            (isdigit((unsigned char)id.data[i]) && (key->length > 0 || id.data[i] != '0')))
            ty_text_add_char(key, ty_lower(id.data[i]));
}

static char *key_for(int kind, ty_span text) {
    ty_text key = {0};
    if (kind == TY_BY_NAME || kind == TY_BY_TEAM)
        ty_add_plain_letters(&key, text);
    else
        add_id_key(ty_span_trim(text), &key);
    char *copy = key.failed ? NULL : ty_span_duplicate(ty_span_of(ty_text_string(&key)));
    ty_text_free(&key);
    return copy;
}

static bool add(ty_directory *directory, int kind, ty_span text, int student) {
    if (!TY_RESERVE(directory->listings, directory->room, directory->count + 1))
        return false;
    char *key = key_for(kind, text);
    if (key)
        directory->listings[directory->count++] = (ty_listing){key, kind, student};
    return key != NULL;
}

/* Each turn of the words: "Silva, Ana Maria" is also "Ana Maria Silva". */
static bool add_name(ty_directory *directory, const char *name, int student) {
    ty_text turned = {0};
    bool ok = true;
    const char *start = name;
    for (int turn = 0; ok && *start && turn < MOST_WORDS; turn++) {
        ty_text_clear(&turned);
        ty_text_printf(&turned, "%s %.*s", start, (int)(start - name), name);
        ok = add(directory, TY_BY_NAME, ty_span_of(ty_text_string(&turned)), student);
        start += strcspn(start, " ,");
        start += strspn(start, " ,");
    }
    ty_text_free(&turned);
    return ok;
}

static int team_column(const ty_roster *roster) {
    const int column = ty_roster_column(roster, TY_TEAM_COLUMN);
    return column >= 0 ? column : ty_roster_column(roster, TY_GROUP_COLUMN);
}

const char *ty_team_of(const ty_roster *roster, int row) {
    static const char *const no_teams[] = {"N/A",        "NA",         "#N/A",     "none", "null",
                                           "no",         "no team",    "no group", "solo", "alone",
                                           "individual", "unassigned", "TBD",      "TBA",  NULL};
    const char *team = ty_csv_value(&roster->table, row, team_column(roster));
    return ty_span_find(ty_span_of(team), no_teams) < 0 ? team : "";
}

static bool add_student(ty_directory *directory, const ty_roster *roster, int student) {
    const int row = roster->students[student];
    ty_text name = {0};
    ty_roster_name(roster, row, &name);
    bool ok = add_name(directory, ty_text_string(&name), student) &&
              add(directory, TY_BY_TEAM, ty_span_of(ty_team_of(roster, row)), student);
    ty_text_free(&name);
    for (int column = 0; ok && column < roster->width; column++) {
        if (roster->kinds[column] != TY_ID_COLUMN)
            continue;
        const char *id = ty_roster_id(roster, row, column);
        ok = add(directory, column, ty_span_of(id), student) &&
             add(directory, TY_BY_ANY_ID, ty_span_of(id), student) &&
             add(directory, TY_BY_ANY_ID, (ty_span){id, strcspn(id, "@")}, student);
    }
    return ok;
}

static int by_key(const ty_listing *a, const ty_listing *b) {
    return a->kind != b->kind ? a->kind - b->kind : strcmp(a->key, b->key);
}

static int by_key_and_student(const void *a, const void *b) {
    const int order = by_key(a, b);
    return order ? order : ((const ty_listing *)a)->student - ((const ty_listing *)b)->student;
}

bool ty_directory_make(ty_directory *directory, const ty_roster *roster) {
    for (int student = 0; student < roster->student_count; student++)
        if (!add_student(directory, roster, student))
            return false;
    ty_listing *listings = directory->listings;
    qsort(listings, directory->count, sizeof *listings, by_key_and_student);
    int kept = 0;
    for (int i = 0; i < directory->count; i++) {
        if (!listings[i].key[0] ||
            (kept > 0 && by_key_and_student(&listings[kept - 1], &listings[i]) == 0))
            free(listings[i].key);
        else
            listings[kept++] = listings[i];
    }
    directory->count = kept;
    return true;
}

void ty_directory_free(ty_directory *directory) {
    for (int i = 0; i < directory->count; i++)
        free(directory->listings[i].key);
    free(directory->listings);
}

ty_listings ty_directory_find(const ty_directory *directory, int kind, ty_span text) {
    const ty_listing wanted = {key_for(kind, text), kind};
    int low = 0, high = wanted.key ? directory->count : 0;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (by_key(&directory->listings[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    while (wanted.key && high < directory->count &&
           by_key(&directory->listings[high], &wanted) == 0)
        high++;
    free(wanted.key);
    return (ty_listings){directory->listings + low, high - low};
}
