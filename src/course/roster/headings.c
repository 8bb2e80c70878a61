#include "course/roster/headings.h"

#include <ctype.h>

static const char points_label[] = "[Total Pts: ";

ty_span ty_heading_title(const char *heading) {
    const char *end = strstr(heading, points_label), *bracket = strrchr(heading, '(');
    if (!end && bracket && bracket > heading && isdigit((unsigned char)bracket[1]) &&
        strcmp(bracket + 1 + strspn(bracket + 1, "0123456789"), ")") == 0)
        end = bracket;
    return end ? ty_span_trim((ty_span){heading, (size_t)(end - heading)}) : ty_span_of(heading);
}

ty_span ty_heading_full_mark(const char *heading) {
    const char *label = strstr(heading, points_label);
    const char *number = label ? label + strlen(points_label) : "";
    return (ty_span){number, strspn(number, "0123456789.,")};
}

static bool has_word(const char *heading, const char *const *words) {
    for (const char *at = heading; *at; at += *at != '\0') {
        const size_t length = strcspn(at, " _-.:/()#");
        if (ty_span_find((ty_span){at, length}, words) >= 0)
            return true;
        at += length;
    }
    return false;
}

/* In any letter case, and whatever stands between the words. */
static bool is_one_of(const char *heading, const char *const *phrases) {
    char letters[64];
    size_t length = 0;
    for (; *heading && length < sizeof letters; heading++)
        if (isalnum((unsigned char)*heading) || (unsigned char)*heading > '\x7f')
            letters[length++] = *heading;
    return ty_span_find((ty_span){letters, length}, phrases) >= 0;
}

/* Moodle's worksheet is in the teacher's language, so its German, French and Spanish are here. */
static const struct {
    ty_column_kind kind;
    const char *const *phrases;
} known[] = {
    {TY_NAME_COLUMN, (const char *const[]){"name",
                                           "names",
                                           "student",
                                           "students",
                                           "studentname",
                                           "fullname",
                                           "sortablename",
                                           "firstname",
                                           "givenname",
                                           "forename",
                                           "lastname",
                                           "familyname",
                                           "surname",
                                           "vollständigername",
                                           "vorname",
                                           "nachname",
                                           "nomcomplet",
                                           "nom",
                                           "prénom",
                                           "nombrecompleto",
                                           "nombre",
                                           "apellidos",
                                           NULL}},
    {TY_TEAM_COLUMN, (const char *const[]){"team", "teamname", "teamid", NULL}},
    {TY_GROUP_COLUMN,
     (const char *const[]){"group", "groupname", "gruppe", "groupe", "grupo", NULL}},
    {TY_MARK_COLUMN, (const char *const[]){"mark", "marks", "grade", "score", "points", "bewertung",
                                           "calificación", NULL}},
    {TY_FULL_MARK_COLUMN, (const char *const[]){"maximumgrade", "outof", "maxpoints", "bestwertung",
                                                "notemaximale", "calificaciónmáxima", NULL}},
    {TY_STATUS_COLUMN, (const char *const[]){"status", NULL}},
    {TY_SCALE_COLUMN, (const char *const[]){"scale", NULL}},
};

static bool is_id(const char *heading) {
    static const char *const ids[] = {
        "id",        "identifier", "identifiant",    "identificador", "sid",    "netid", "userid",
        "studentid", "login",      "username",       "user",          "github", "email", "mail",
        "courriel",  "correo",     "matrikelnummer", "matrikelnr",    NULL};
    static const char *const numbers[] = {"number", "no", "nr", NULL};
    static const char *const people[] = {"student", "matriculation", "matrikel", "registration",
                                         "roll",    "candidate",     NULL};
    static const char *const others[] = {"group", "team", "section", "course", "submission", NULL};
    return (has_word(heading, ids) || (has_word(heading, numbers) && has_word(heading, people))) &&
           !has_word(heading, others);
}

ty_column_kind ty_column_kind_of(const char *heading) {
    if (ty_heading_title(heading).length < strlen(heading))
        return strstr(heading, "Pts: up to") ? TY_OTHER_COLUMN : TY_ASSIGNMENT_COLUMN; /* a sum */
    for (int i = 0; i < TY_COUNT(known); i++)
        if (is_one_of(heading, known[i].phrases))
            return known[i].kind;
    return is_id(heading) ? TY_ID_COLUMN : TY_OTHER_COLUMN;
}
