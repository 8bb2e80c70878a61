#include "course/roster/matching.h"

#include <stdlib.h>

#include "base/array.h"
#include "course/roster/directory.h"

enum { LEAST_EMBEDDED_ID = 4 /* characters, so that the 3 of "hw3" is nobody's id */ };

/* Someone behind a submission. In a plain folder there is only the file's name to go by. */
typedef struct author {
    int mark;
    ty_span name, id, email;
    bool is_plain;
    ty_listings rows;
    bool is_by_name;
    const char *problem;
} author;

typedef struct matcher {
    const ty_roster *roster;
    ty_directory directory;
    author *authors;
    int count, room;
    size_t shared_prefix; /* as in the clones "bots-ana" and "bots-ben" */
    int id_column;        /* where the site's ids are, or -1 if this roster has others */
    int *owners;
} matcher;

static ty_listings find(const matcher *job, int kind, ty_span text) {
    return ty_directory_find(&job->directory, kind, text);
}

static size_t shared_prefix(const ty_mark *marks, int count) {
    size_t length = count > 0 ? strlen(marks[0].name) : 0;
    for (int i = 0; i < count; i++)
        while (length > 0 && (!strchr("-_", marks[0].name[length - 1]) ||
                              strncmp(marks[0].name, marks[i].name, length) != 0))
            length--;
    return length;
}

/* By the whole name, or else by what is left after some of the beginning that all the names share.
 */
static ty_listings find_by_file_name(const matcher *job, int kind, ty_span name) {
    ty_listings rows = find(job, kind, name);
    for (size_t cut = 1; rows.count == 0 && cut <= job->shared_prefix && cut < name.length; cut++)
        if (strchr("-_", name.data[cut - 1]))
            rows = find(job, kind, (ty_span){name.data + cut, name.length - cut});
    return rows;
}

/* A submission that has a team's name is that team's, and its id may be the team's too. */
static bool list_authors(matcher *job, const ty_mark *mark, int index) {
    const author whole = {index,
                          ty_span_of(mark->name),
                          ty_span_of(mark->site_id ? mark->site_id : ""),
                          {""},
                          .rows = find_by_file_name(job, TY_BY_TEAM, ty_span_of(mark->name))};
    if (whole.rows.count > 0 || !mark->authors || !mark->authors[0]) {
        author one = whole;
        one.is_plain = one.id.length == 0;
        return TY_APPEND(job->authors, job->count, job->room, one);
    }
    bool ok = true;
    for (ty_span rest = ty_span_of(mark->authors), line;
         ok && ty_span_split(&rest, '\n', &line) && line.length;) {
        author one = {index, {""}, {""}, {""}};
        ty_span_split(&line, '\t', &one.name);
        ty_span_split(&line, '\t', &one.id);
        ty_span_split(&line, '\t', &one.email);
        ok = TY_APPEND(job->authors, job->count, job->room, one);
    }
    return ok;
}

/* A roster may have several kinds of number, and one student's could be another's of another kind.
 The sites put their own first, so a later column must fit far better. */
static int choose_id_column(const matcher *job) {
    int best = -1, most = 0;
    for (int column = 0; column < job->roster->width; column++) {
        int found = 0;
        for (int i = 0; job->roster->kinds[column] == TY_ID_COLUMN && i < job->count; i++)
            found +=
                job->authors[i].rows.count == 0 && find(job, column, job->authors[i].id).count > 0;
        if (found > 2 * most) {
            best = column;
            most = found;
        }
    }
    return best;
}

/* As in "1204_bot" or "Ana Silva s1204". */
static ty_listings find_embedded_id(const matcher *job, ty_span name) {
    ty_listings rows = {0};
    for (size_t start = 0, length; start < name.length && rows.count == 0; start += length + 1) {
        length = strcspn(name.data + start, " _-()");
        if (length >= LEAST_EMBEDDED_ID && strcspn(name.data + start, "0123456789") < length)
            rows = find(job, TY_BY_ANY_ID, (ty_span){name.data + start, length});
    }
    return rows;
}

static ty_listings find_by_id(const matcher *job, const author *one) {
    ty_listings rows = {0};
    if (one->is_plain) {
        rows = find_by_file_name(job, TY_BY_ANY_ID, one->name);
        return rows.count ? rows : find_embedded_id(job, one->name);
    }
    if (job->id_column >= 0)
        rows = find(job, job->id_column, one->id);
    if (rows.count == 0)
        rows = find(job, TY_BY_ANY_ID, one->email);
    const bool is_login = one->id.length > 0 && strspn(one->id.data, "0123456789") < one->id.length;
    return rows.count == 0 && is_login ? find(job, TY_BY_ANY_ID, one->id) : rows;
}

static bool includes(ty_listings rows, int student) {
    for (int i = 0; i < rows.count; i++)
        if (rows.first[i].student == student)
            return true;
    return false;
}

/* A student may be listed twice, for instance in two sections. */
static bool is_one_person(const matcher *job, ty_listings rows) {
    ty_text name = {0};
    ty_roster_name(job->roster, job->roster->students[rows.first->student], &name);
    const ty_listings namesakes = find(job, TY_BY_NAME, ty_span_of(ty_text_string(&name)));
    ty_text_free(&name);
    for (int i = 1; i < rows.count; i++)
        if (!includes(namesakes, rows.first[i].student))
            return false;
    return true;
}

static void match_by_id(const matcher *job, author *one, ty_listings by_name) {
    if (!is_one_person(job, one->rows))
        one->problem = "several students on the roster have this id";
    /* A teacher's own list may number its students in its own way. */
    else if (!job->roster->is_from_site && by_name.count > 0 &&
             !includes(by_name, one->rows.first->student))
        one->problem = "its id is one student's and its name is another's";
}

static void match_by_name(const matcher *job, author *one, ty_listings by_name) {
    one->rows = by_name;
    one->is_by_name = true;
    if (by_name.count == 0)
        one->problem = "nobody on the roster has this id or name";
    else if (by_name.count > 1)
        one->problem = "several students on the roster have this name";
    else if (one->id.length > 0 &&
             ty_roster_id(job->roster, job->roster->students[by_name.first->student],
                          job->id_column)[0])
        one->problem = "the student of this name on the roster has another id";
}

static void match_author(const matcher *job, author *one) {
    const ty_listings by_name = one->is_plain ? find_by_file_name(job, TY_BY_NAME, one->name)
                                              : find(job, TY_BY_NAME, one->name);
    one->rows = find_by_id(job, one);
    if (one->rows.count > 0)
        match_by_id(job, one, by_name);
    else
        match_by_name(job, one, by_name);
}

static void claim(const matcher *job, int student, int mark) {
    int *owner = &job->owners[student];
    *owner = *owner == TY_NO_SUBMISSION || *owner == mark ? mark : TY_SEVERAL_SUBMISSIONS;
}

static void claim_rows(const matcher *job) {
    for (const author *one = job->authors; one < job->authors + job->count; one++)
        for (int i = 0; !one->problem && !one->is_by_name && i < one->rows.count; i++)
            claim(job, one->rows.first[i].student, one->mark);
    for (author *one = job->authors; one < job->authors + job->count; one++)
        if (!one->problem && one->is_by_name &&
            job->owners[one->rows.first->student] != TY_NO_SUBMISSION)
            one->problem = "the student of this name has another submission, under their id";
    for (const author *one = job->authors; one < job->authors + job->count; one++)
        if (!one->problem && one->is_by_name)
            claim(job, one->rows.first->student, one->mark);
    for (author *one = job->authors; one < job->authors + job->count; one++)
        for (int i = 0; !one->problem && i < one->rows.count; i++)
            if (job->owners[one->rows.first[i].student] == TY_SEVERAL_SUBMISSIONS)
                one->problem = "another submission matches the same student";
}

static int team_submission(const matcher *job, int student) {
    const char *team = ty_team_of(job->roster, job->roster->students[student]);
    const ty_listings members = find(job, TY_BY_TEAM, ty_span_of(team));
    int found = TY_NO_SUBMISSION;
    for (int i = 0; i < members.count && found != TY_SEVERAL_SUBMISSIONS; i++) {
        const int owner = job->owners[members.first[i].student];
        if (owner != TY_NO_SUBMISSION)
            found = found == TY_NO_SUBMISSION || found == owner ? owner : TY_SEVERAL_SUBMISSIONS;
    }
    return found;
}

/* Moodle gives all the members of a team the status of its submission. */
static bool is_said_to_have_none(const ty_roster *roster, int student) {
    static const char none[] = "No submission";
    const char *status = ty_csv_value(&roster->table, roster->students[student],
                                      ty_roster_column(roster, TY_STATUS_COLUMN));
    return strncmp(status, none, strlen(none)) == 0;
}

/* One member hands in for the team. "Groups" in which several did are tutorial groups, not teams.
 */
static void share_within_teams(const matcher *job, bool *is_shared) {
    const int count = job->roster->student_count;
    for (int student = 0; ty_roster_column(job->roster, TY_TEAM_COLUMN) < 0 && student < count;
         student++)
        if (team_submission(job, student) == TY_SEVERAL_SUBMISSIONS)
            return;
    for (int student = 0; student < count; student++)
        if (job->owners[student] == TY_NO_SUBMISSION &&
            !is_said_to_have_none(job->roster, student)) {
            job->owners[student] = team_submission(job, student);
            is_shared[student] = job->owners[student] >= 0;
        }
}

/* One of them did hand something in, so neither may be listed as having handed in nothing. */
static void note_namesakes(const matcher *job) {
    for (const author *one = job->authors; one < job->authors + job->count; one++)
        for (int i = 0; one->is_by_name && one->rows.count > 1 && i < one->rows.count; i++)
            if (job->owners[one->rows.first[i].student] == TY_NO_SUBMISSION)
                job->owners[one->rows.first[i].student] = TY_THEIRS_OR_A_NAMESAKES;
}

int *ty_match_students(const ty_roster *roster, const ty_mark *marks, int count, bool *is_shared,
                       ty_unmatched_listener *unmatched, void *context) {
    matcher job = {roster, .shared_prefix = shared_prefix(marks, count)};
    bool ok = ty_directory_make(&job.directory, roster);
    for (int i = 0; ok && i < count; i++)
        ok = list_authors(&job, &marks[i], i);
    job.owners = ok ? calloc(roster->student_count, sizeof *job.owners) : NULL;
    if (job.owners) {
        for (int student = 0; student < roster->student_count; student++)
            job.owners[student] = TY_NO_SUBMISSION;
        job.id_column = choose_id_column(&job);
        for (int i = 0; i < job.count; i++)
            if (job.authors[i].rows.count == 0)
                match_author(&job, &job.authors[i]);
        claim_rows(&job);
        share_within_teams(&job, is_shared);
        note_namesakes(&job);
        for (int i = 0; i < job.count; i++)
            if (job.authors[i].problem)
                unmatched(context, job.authors[i].name, job.authors[i].id, job.authors[i].problem);
    }
    ty_directory_free(&job.directory);
    free(job.authors);
    return job.owners;
}
