#include "runner/run.h"

#include <stdlib.h>

#include "runner/process.h"
#include "runner/stopwatch.h"
#include "system/clock.h"

enum { CHECK_MS = 20, MAX_LOG_BYTES = 64 << 20, CHECKS_A_MEASUREMENT = 5 };
/* On the busiest machine, a program still gets this share of a core. */
enum { WALL_TIMES_LIMIT = 100, LEAST_WALL_MS = 60000 };

typedef struct running {
    const ty_launch *launch;
    ty_run *run;
    bool output_is_log;
    ty_loop loop;
    ty_process process;
    ty_stopwatch watch;
    int checks;
} running;

static void over_limit(ty_run *run, const char *verb, double amount, const char *unit) {
    run->outcome = TY_RUN_OVER_LIMIT;
    ty_text_printf(&run->problem, "it %s more than %g %s", verb, amount, unit);
}

static bool has_written_too_much(running *job) {
    const bool is_due = ++job->checks % CHECKS_A_MEASUREMENT == 0;
    return job->launch->is_build && (is_due || ty_process_has_ended(&job->process)) &&
           ty_tree_size(job->launch->folder) >> 20 > TY_MAX_BUILD_MB;
}

static void check_limits(running *job) {
    ty_run *run = job->run;
    const int memory_mb = job->launch->memory_mb;
    const ty_usage usage = ty_process_tree_survey(job->process.tree);
    if (ty_process_has_ended(&job->process))
        ty_stopwatch_read(&job->watch);
    else
        ty_stopwatch_sample(&job->watch, CHECK_MS);
    run->spent_ms = job->watch.cpu_ms + job->watch.asleep_ms;
    if (usage.memory_mb > memory_mb) {
        over_limit(run, "used", memory_mb, "MB of memory");
    } else if (usage.crowded) {
        over_limit(run, "started", TY_MAX_PROCESSES, "processes");
    } else if (has_written_too_much(job)) {
        over_limit(run, "wrote", TY_MAX_BUILD_MB, "MB");
    } else if (run->spent_ms > run->limit_ms ||
               job->watch.waited_ms > LEAST_WALL_MS + (double)WALL_TIMES_LIMIT * run->limit_ms) {
        run->outcome = TY_RUN_TOO_SLOW;
        ty_text_printf(&run->problem, "it took more than %g second%s", run->limit_ms / 1000.0,
                       run->limit_ms == 1000 ? "" : "s");
    }
}

static bool await_end(running *job, ty_error *error) {
    ty_process *process = &job->process;
    ty_run *run = job->run;
    job->watch = (ty_stopwatch){.tree = process->tree};
    ty_stopwatch_start(&job->watch);
    while (run->outcome == TY_RUN_OK && !ty_process_has_ended(process)) {
        if (ty_interrupted())
            return ty_fail(error, "interrupted");
        ty_loop_run(&job->loop, CHECK_MS);
        for (ty_span line; job->output_is_log && ty_process_line(process, &line);)
            ty_process_log_line(process, line);
        run->flooded = process->output_bytes > run->output_limit;
        if (run->flooded)
            over_limit(run, "printed", (double)(run->output_limit >> 10), "KB");
        else if (ty_process_has_ended(process) || ty_now_ms() - job->watch.sampled_at >= CHECK_MS)
            check_limits(job);
    }
    if (run->outcome == TY_RUN_OK && process->outcome.crash[0]) {
        run->outcome = TY_RUN_CRASHED;
        ty_process_describe_end(process, "", &run->problem);
    }
    const bool is_in_doubt = run->outcome == TY_RUN_CRASHED || run->outcome == TY_RUN_TOO_SLOW ||
                             process->outcome.never_ran || process->output.failed;
    return !is_in_doubt || ty_process_check_machine(process, error);
}

static void open_to_all(const char *folder) {
    uv_fs_t request;
    uv_fs_chmod(NULL, &request, folder, 0755, NULL);
    uv_fs_req_cleanup(&request);
}

static bool run_to_end(const ty_launch *launch, ty_run *run, bool output_is_log, ty_error *error) {
    running *job = calloc(1, sizeof *job);
    if (!job)
        return ty_out_of_memory(error);
    job->launch = launch;
    job->run = run;
    job->output_is_log = output_is_log;
    ty_process *process = &job->process;
    bool ok =
        ty_loop_open(&job->loop, error) && ty_process_start(process, &job->loop, launch, error);
    if (ok) {
        ty_process_send(process, run->input);
        ty_process_end_input(process);
        ok = await_end(job, error);
    }
    const ty_span output = ty_process_unfinished(process);
    ty_text_add_bytes(&run->output, output.data,
                      output.length < run->output_limit ? output.length : run->output_limit);
    ty_text_add_bytes(&run->errors, process->log.data, process->log.length);
    ty_process_stop(process);
    ty_loop_close(&job->loop);
    /* If a build locked its own folder, the next launch would look like a fault of the machine. */
    if (launch->is_build)
        open_to_all(launch->folder);
    free(job);
    return ok && (!run->output.failed || ty_out_of_memory(error));
}

bool ty_run_program(const ty_launch *launch, ty_run *run, ty_error *error) {
    return run_to_end(launch, run, false, error);
}

void ty_run_free(ty_run *run) {
    ty_text_free(&run->output);
    ty_text_free(&run->errors);
    ty_text_free(&run->problem);
}

bool ty_process_run(const ty_launch *launch, int timeout_ms, ty_text *output, ty_error *error) {
    ty_run run = {.limit_ms = timeout_ms, .output_limit = MAX_LOG_BYTES};
    bool ok = run_to_end(launch, &run, true, error);
    if (ok && run.outcome != TY_RUN_OK)
        ok = ty_reject(error, 0, "%s",
                       run.outcome == TY_RUN_CRASHED ? "the build ended with an error"
                                                     : ty_text_string(&run.problem));
    ty_text_add_bytes(output, run.errors.data, run.errors.length);
    ty_run_free(&run);
    return ok;
}
