/* Taking in a Canvas download of 1,000 students against one of 100: unpacking it, building every
 * submission with an empty cache, and filling in the gradebook. */
#include <stdio.h>

#ifdef TY_HAVE_COURSE
#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "course/intake/class.h"
#include "course/roster/gradebook.h"
#include "course/roster/read.h"
#include "require.h"
#include "system/files.h"

enum { REPORT_BYTES = 200 << 10, ROUNDS = 3, FIRST_ID = 5000 };

static void pack(struct archive *zip, int student, int upload, const char *name, ty_span bytes) {
    char path[128];
    snprintf(path, sizeof path, "student%d_%d_%d_%s", student, FIRST_ID + student,
             10 * student + upload, name);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, (la_int64_t)bytes.length);
    archive_write_header(zip, entry);
    archive_write_data(zip, bytes.data, bytes.length);
    archive_entry_free(entry);
}

/* Each student hands in two source files and a report. */
static void write_class(int count) {
    static const char report[REPORT_BYTES];
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_open_filename(zip, "class.zip");
    ty_text roster = {0}, bot = {0};
    ty_text_add(&roster, "Student,ID,Bots (1)\nPoints Possible,,20\n");
    for (int i = 0; i < count; i++) {
        ty_text_clear(&bot);
        ty_text_printf(&bot, "import sys, helper\nfor line in sys.stdin: print(%d)\n", i);
        pack(zip, i, 1, "bot.py", ty_span_of(bot.data));
        pack(zip, i, 2, "helper-1.py", ty_span_of("DEPTH = 3\n"));
        pack(zip, i, 3, "report.pdf", (ty_span){report, sizeof report});
        ty_text_printf(&roster, "\"Student, %d\",%d,\n", i, FIRST_ID + i);
    }
    archive_write_free(zip);
    require(ty_file_write("roster.csv", roster.data, roster.length, &error));
    ty_text_free(&roster);
    ty_text_free(&bot);
}

static void take_in(int count) {
    const ty_intake intake = {.path = "class.zip", .jobs = 1};
    ty_class students = {0};
    ty_roster *roster = ty_roster_read(&(ty_roster_request){.path = "roster.csv"}, &error);
    require(roster && ty_class_read(&students, &intake, &error) &&
            ty_class_build(&students, &intake, &error));
    static ty_mark marks[TY_MAX_SUBMISSIONS];
    for (int i = 0; i < students.count; i++) {
        const ty_submission *one = &students.submissions[i];
        marks[i] =
            (ty_mark){one->name, one->site_id, one->authors.data, one->problem.length > 0, 50};
    }
    ty_gradebook book = {0};
    require(ty_gradebook_fill(&book, roster, marks, students.count, &error) &&
            (book.filled == count || ty_fail(&error, "a student has no mark")));
    ty_class_free(&students);
}

/* In a process of its own, so that its time and its peak of memory are its alone. */
static struct rusage measure(void (*work)(int), int count) {
    const pid_t child = fork();
    if (child == 0) {
        work(count);
        _exit(0);
    }
    int status;
    struct rusage usage;
    require((wait4(child, &status, 0, &usage) == child && status == 0) ||
            ty_fail(&error, "it failed"));
    return usage;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(void) {
    static const int sizes[] = {100, 1000};
    ty_text folder = {0};
    require(ty_tree_new("/tmp", &folder, &error) && chdir(folder.data) == 0);
    setenv("XDG_CACHE_HOME", folder.data, true);
    double seconds[2] = {0};
    long peak_kb[2] = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        const int size = round % 2;
        measure(write_class, sizes[size]);
        const struct rusage usage = measure(take_in, sizes[size]);
        seconds[size] += (seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)) / ROUNDS;
        peak_kb[size] = usage.ru_maxrss;
        ty_tree_remove("tileyard");
    }
    for (int size = 0; size < 2; size++)
        printf("%4d submissions, %3d MB: %.2f s of CPU time, peak memory %.1f MB\n", sizes[size],
               sizes[size] * REPORT_BYTES >> 20, seconds[size], (double)peak_kb[size] / 1024);
    printf("ratio of the times: %.1f\n", seconds[1] / seconds[0]);
    ty_tree_remove(folder.data);
    ty_text_free(&folder);
    return 0;
}
#else
int main(void) { return puts("This build has no tournaments.") < 0; }
#endif
