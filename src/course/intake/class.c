#include "course/intake/class.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "runner/language.h"
#include "runner/pool.h"
#include "system/files.h"

typedef struct listing {
    struct dirent **names;
    int count;
} listing;

static int is_wanted(const struct dirent *entry) {
    return !ty_is_litter(ty_span_of(entry->d_name));
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void free_listing(listing *list) {
    for (int i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (listing){0};
}

static bool is_a_bot(const char *path) {
    ty_bundle bundle = {0};
    const bool is_one = ty_bundle_read(&bundle, path, NULL) && ty_is_one_bot(&bundle);
    ty_bundle_free(&bundle);
    return is_one;
}

static bool unzip_class(ty_path *folder, ty_error *error) {
    const ty_path zip = *folder;
    ty_bundle bundle = {0};
    const bool ok =
        ty_bundle_read(&bundle, zip.text, error) && ty_bundle_snapshot(&bundle, folder, error);
    ty_bundle_free(&bundle);
    return ok || ty_error_in_file(error, zip.text);
}

/* Goes into a folder or zip that wraps the whole class. Only where one bot can be a tournament by
 * itself may the lone entry be a submission instead. */
static bool list_class(const ty_intake *intake, ty_path *folder, listing *list, ty_error *error) {
    for (int depth = 0;; depth++) {
        if (ty_is_zip(folder->text) && !ty_is_folder(folder->text) && !unzip_class(folder, error))
            return false;
        const int count = scandir(folder->text, &list->names, is_wanted, by_bytes);
        if (count < 0)
            return ty_reject(error, 0, "can't read the folder of submissions %s: %s", folder->text,
                             strerror(errno));
        list->count = count;
        if (count != 1 || depth == TY_MAX_BUNDLE_DEPTH)
            return true;
        const ty_path inner = ty_path_join(folder->text, list->names[0]->d_name);
        const bool wraps = ty_is_folder(inner.text) || ty_is_zip(inner.text);
        if (!wraps || (intake->one_is_enough && is_a_bot(inner.text)))
            return true;
        *folder = inner;
        free_listing(list);
    }
}

static void name_submission(ty_submission *submission, bool with_ending) {
    ty_path path;
    ty_span_copy(ty_span_of(ty_text_string(&submission->path)), path.text, sizeof path.text);
    while (strlen(path.text) > 1 && path.text[strlen(path.text) - 1] == '/')
        path.text[strlen(path.text) - 1] = '\0';
    const bool is_file = ty_path_exists(path.text) && !ty_is_folder(path.text);
    const char *whole = ty_path_name(path.text);
    const size_t ending = is_file && !with_ending ? strlen(ty_path_ending(whole)) : 0;
    ty_text decoded = {0}, name = {0};
    ty_text_add_bytes(&decoded, whole, strlen(whole) - ending);
    ty_text_add_printable(&name, ty_text_string(&decoded));
    ty_span_copy(ty_span_of(ty_text_string(&name)), submission->name, NAME_MAX - strlen(" (1000)"));
    ty_text_free(&decoded);
    ty_text_free(&name);
}

static bool is_taken(const ty_class *students, int before, const char *name) {
    for (int i = 0; i < before; i++)
        if (strcmp(students->submissions[i].name, name) == 0)
            return true;
    return false;
}

/* Of ana.c and ana.py the first is "ana", and the second keeps its ending. */
static void add_submission(ty_class *students, const char *path) {
    const int index = students->count++;
    ty_submission *submission = &students->submissions[index];
    ty_text_add(&submission->path, path);
    name_submission(submission, false);
    if (is_taken(students, index, submission->name))
        name_submission(submission, true);
    const size_t length = strlen(submission->name);
    for (int copy = 2; is_taken(students, index, submission->name); copy++)
        snprintf(submission->name + length, sizeof submission->name - length, " (%d)", copy);
    memcpy(submission->identity, submission->name, sizeof submission->name);
}

static bool is_own_file(const ty_intake *intake, const char *path) {
    static const char *const companions[] = {"", "-wal", "-shm", "-journal", NULL};
    ty_path real, own;
    for (const char *const *file = intake->own_files; file && *file; file++)
        if (realpath(path, real.text) && realpath(*file, own.text) &&
            strncmp(real.text, own.text, strlen(own.text)) == 0 &&
            ty_span_find(ty_span_of(real.text + strlen(own.text)), companions) >= 0)
            return true;
    return ty_path_exists(ty_path_join(path, TY_REPORT_MARK).text);
}

bool ty_class_read(ty_class *students, const ty_intake *intake, ty_error *error) {
    ty_path folder;
    ty_span_copy(ty_span_of(intake->path), folder.text, sizeof folder.text);
    listing list = {0};
    bool ok = list_class(intake, &folder, &list, error);
    if (ok && list.count > TY_MAX_SUBMISSIONS)
        ok = ty_reject(error, 0, "%s holds %d submissions, and the limit is %d", intake->path,
                       list.count, TY_MAX_SUBMISSIONS);
    if (ok && !(students->submissions = calloc(list.count + 1, sizeof(ty_submission))))
        ok = ty_out_of_memory(error);
    for (int i = 0; ok && students->submissions && i < list.count; i++) {
        const ty_path path = ty_path_join(folder.text, list.names[i]->d_name);
        if (!is_own_file(intake, path.text))
            add_submission(students, path.text);
    }
    free_listing(&list);
    return ok &&
           (students->count > 0 ||
            ty_reject(error, 0, "%s holds no submissions; put a file, folder or zip there for each",
                      intake->path));
}

typedef struct building {
    ty_class *students;
    const ty_intake *intake;
    int begun, done;
} building;

static bool next_build(void *context, void *job, ty_error *error) {
    (void)error;
    building *work = context;
    if (work->begun == work->students->count)
        return false;
    *(ty_submission **)job = &work->students->submissions[work->begun++];
    return true;
}

static bool run_build(const void *context, void *job, ty_error *error) {
    const building *work = context;
    return ty_submission_build(*(ty_submission **)job, work->intake->sandbox, error);
}

static bool count_build(void *context, void *job, ty_error *error) {
    (void)job, (void)error;
    building *work = context;
    if (work->intake->progress)
        work->intake->progress(work->intake->context, "building", ++work->done,
                               work->students->count);
    return true;
}

bool ty_class_build(ty_class *students, const ty_intake *intake, ty_error *error) {
    static const ty_work work = {sizeof(ty_submission *), next_build, run_build, count_build};
    return ty_pool_run(&work, &(building){students, intake}, intake->jobs, error);
}

void ty_class_free(ty_class *students) {
    for (int i = 0; i < students->count; i++)
        ty_submission_free(&students->submissions[i]);
    free(students->submissions);
    ty_text_free(&students->set_aside);
    if (students->scratch.text[0])
        ty_tree_remove(students->scratch.text);
    *students = (ty_class){0};
}
