#include "course/intake/class.h"

#include <stdio.h>
#include <stdlib.h>

#include "course/intake/download.h"
#include "course/intake/unpack.h"
#include "runner/pool.h"
#include "runner/project/file_names.h"
#include "system/files.h"

/* Leaves room for what tells namesakes apart. */
enum { PLAIN_NAME_SIZE = TY_SUBMISSION_NAME_SIZE - 24 };

static int by_owner_and_time(const void *a, const void *b) {
    const ty_item *first = a, *second = b;
    int order = strcmp(ty_text_string(&first->identity), ty_text_string(&second->identity));
    if (order == 0)
        order = strcmp(ty_text_string(&first->attempt), ty_text_string(&second->attempt));
    if (order == 0)
        order = (first->upload > second->upload) - (first->upload < second->upload);
    return order ? order : strcmp(first->file.data, second->file.data);
}

/* An item that no site claims is a submission by itself. */
static ty_item_run run_at(const ty_download *download, int start) {
    ty_item *first = &download->items[start];
    int count = 1;
    while (first->identity.length && start + count < download->count &&
           strcmp(ty_text_string(&first[count].identity), first->identity.data) == 0)
        count++;
    return (ty_item_run){first, count};
}

static void name_after_file(ty_submission *submission, const ty_download *download,
                            const ty_item *item, bool with_ending) {
    ty_text name = {0};
    ty_add_name(&name,
                with_ending || item->is_folder ? ty_span_of(item->file.data)
                                               : ty_file_stem(item->file.data),
                download->encoding);
    ty_span_copy(ty_span_of(ty_text_string(&name)), submission->name, PLAIN_NAME_SIZE);
    ty_text_free(&name);
}

static bool is_taken(const ty_class *students, const ty_submission *submission) {
    for (const ty_submission *earlier = students->submissions; earlier < submission; earlier++)
        if (strcmp(earlier->name, submission->name) == 0)
            return true;
    return false;
}

static void number_if_taken(const ty_class *students, ty_submission *submission) {
    const size_t length = strlen(submission->name);
    for (int copy = 2; is_taken(students, submission); copy++)
        snprintf(submission->name + length, sizeof submission->name - length, " (%d)", copy);
}

/* Of ana.c and ana.py the first is "ana", and the second keeps its ending. */
static void name_plain(const ty_class *students, ty_submission *submission,
                       const ty_download *download, const ty_item *item) {
    name_after_file(submission, download, item, false);
    if (is_taken(students, submission))
        name_after_file(submission, download, item, true);
    number_if_taken(students, submission);
    memcpy(submission->identity, submission->name, sizeof submission->name);
}

static void name_from_site(ty_submission *submission, const ty_item *item) {
    ty_span_copy(ty_span_of(ty_text_string(&item->name)), submission->name, PLAIN_NAME_SIZE);
    ty_span_copy(ty_span_of(ty_text_string(&item->site_id)), submission->site_id, TY_SITE_ID_SIZE);
    ty_span_copy(ty_span_of(item->identity.data), submission->identity, TY_SUBMISSION_NAME_SIZE);
    ty_span_copy(item->is_folder ? ty_span_of(item->file.data) : ty_file_stem(item->file.data),
                 submission->file_name, TY_SUBMISSION_NAME_SIZE);
    ty_text_add(&submission->authors, ty_text_string(&item->authors));
}

static bool add_submission(ty_class *students, const ty_download *download, ty_item_run run,
                           ty_error *error) {
    const ty_item *program = ty_sift_items(download, run);
    if (!program)
        return true;
    if (students->count == TY_MAX_SUBMISSIONS)
        return ty_reject(error, 0, "it holds more than %d submissions, which is the limit",
                         TY_MAX_SUBMISSIONS);
    ty_submission *submission = &students->submissions[students->count++];
    if (program->identity.length)
        name_from_site(submission, program);
    else
        name_plain(students, submission, download, program);
    ty_path path;
    if (!ty_gather_items(download, run, &students->scratch, &path, error))
        return false;
    for (int i = 0; i < run.count; i++)
        submission->late = submission->late || (run.items[i].late && !run.items[i].aside);
    ty_text_add(&submission->path, path.text);
    return !submission->path.failed || ty_out_of_memory(error);
}

static int by_name(const void *a, const void *b) {
    const ty_submission *first = a, *second = b;
    const int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->identity, second->identity);
}

/* Two students of one name are each shown with their id. */
static void tell_namesakes_apart(ty_class *students) {
    ty_submission *all = students->submissions;
    qsort(all, students->count, sizeof *all, by_name);
    for (int start = 0, end = 1; start < students->count; start = end++) {
        while (end < students->count && strcmp(all[start].name, all[end].name) == 0)
            end++;
        for (int i = start; end - start > 1 && i < end; i++) {
            const size_t length = strlen(all[i].name);
            if (all[i].site_id[0])
                snprintf(all[i].name + length, sizeof all[i].name - length, " (%.12s)",
                         all[i].site_id);
        }
    }
    qsort(all, students->count, sizeof *all, by_name);
    for (int i = 1; i < students->count; i++)
        number_if_taken(students, &all[i]);
}

/* A student who has no program at all comes first, so that a long list doesn't hide them. */
static void list_set_aside(ty_class *students, const ty_download *download, bool with_program) {
    ty_text name = {0};
    for (int start = 0; start < download->count;) {
        const ty_item_run run = run_at(download, start);
        start += run.count;
        bool has_program = false;
        for (int i = 0; i < run.count; i++)
            has_program = has_program || !run.items[i].aside;
        for (int i = 0; has_program == with_program && i < run.count; i++) {
            ty_text_clear(&name);
            ty_add_name(&name, ty_span_of(run.items[i].file.data), download->encoding);
            if (run.items[i].aside)
                ty_set_aside(&students->set_aside, ty_text_string(&name), run.items[i].aside);
        }
    }
    ty_text_free(&name);
}

static bool add_submissions(ty_class *students, ty_download *download, ty_error *error) {
    const int most = download->count < TY_MAX_SUBMISSIONS ? download->count : TY_MAX_SUBMISSIONS;
    if (most == 0)
        return true;
    if (!(students->submissions = calloc(most, sizeof(ty_submission))))
        return ty_out_of_memory(error);
    qsort(download->items, download->count, sizeof(ty_item), by_owner_and_time);
    for (int start = 0; start < download->count;) {
        const ty_item_run run = run_at(download, start);
        start += run.count;
        if (!add_submission(students, download, run, error))
            return false;
    }
    tell_namesakes_apart(students);
    list_set_aside(students, download, false);
    list_set_aside(students, download, true);
    return true;
}

/* Blackboard and Gradescope say when work came, but not when it was due. */
static bool apply_deadline(ty_download *download, int64_t due, ty_error *error) {
    bool has_times = false;
    for (int i = 0; due && i < download->count; i++) {
        ty_item *item = &download->items[i];
        has_times = has_times || item->handed_in;
        item->late = item->late || item->handed_in > due;
    }
    return !due || has_times ||
           ty_reject(error, 0,
                     "it doesn't say when the work was handed in, so leave out --due, which is for "
                     "Blackboard's and Gradescope's downloads");
}

bool ty_class_read(ty_class *students, const ty_intake *intake, ty_error *error) {
    ty_download download = {0};
    const bool ok = ty_find_download(&download, students, intake, error) &&
                    ((apply_deadline(&download, intake->due, error) &&
                      add_submissions(students, &download, error)) ||
                     ty_error_in_file(error, intake->path));
    ty_download_free(&download);
    return ok && (students->count > 0 ||
                  ty_reject(error, 0,
                            "%s holds no submissions; put a file, folder or archive there for each",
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

/* Without its language's own program, a submission would lose through no fault of its own. */
static bool check_tools(const ty_class *students, const ty_sandbox *sandbox, ty_error *error) {
    ty_text checked = {0};
    bool ok = true;
    for (int i = 0; ok && i < students->count; i++) {
        const ty_submission *submission = &students->submissions[i];
        const char *tool = submission->program.tool;
        if (!tool || submission->problem.length || strstr(ty_text_string(&checked), tool))
            continue;
        ty_text_printf(&checked, "%s ", tool);
        ok = ty_require_tool(tool, sandbox, error) || ty_error_in_file(error, submission->name);
    }
    ty_text_free(&checked);
    return ok;
}

bool ty_class_build(ty_class *students, const ty_intake *intake, ty_error *error) {
    static const ty_work work = {sizeof(ty_submission *), next_build, run_build, count_build};
    return ty_pool_run(&work, &(building){students, intake}, intake->jobs, error) &&
           check_tools(students, intake->sandbox, error);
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
