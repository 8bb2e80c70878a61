#include "course/intake/submission.h"

static bool build(ty_submission *submission, const ty_sandbox *sandbox, ty_error *error) {
    ty_bundle bundle = {0};
    bool ok = ty_bundle_read(&bundle, ty_text_string(&submission->path), error);
    if (ok)
        ty_bundle_hash(&bundle, submission->hash);
    ok = ok && ty_program_build(&submission->program, &bundle, sandbox, error);
    ty_bundle_free(&bundle);
    return ok;
}

bool ty_submission_build(ty_submission *submission, const ty_sandbox *sandbox, ty_error *error) {
    ty_error cause = {0};
    if (build(submission, sandbox, &cause))
        return true;
    if (cause.kind != TY_BAD_INPUT) {
        *error = cause;
        return submission->name[0] && ty_error_in_file(error, submission->name);
    }
    const ty_program *program = &submission->program;
    ty_text_add(&submission->problem, program->failed_to_build ? "didn't build" : "can't be run");
    ty_error_write(&cause, &submission->detail);
    ty_text_add_char(&submission->detail, '\n');
    ty_text_add(&submission->detail, ty_text_string(&program->build_log));
    return !submission->problem.failed || ty_out_of_memory(error);
}

void ty_submission_free(ty_submission *submission) {
    ty_text_free(&submission->authors);
    ty_text_free(&submission->path);
    ty_program_free(&submission->program);
    ty_text_free(&submission->problem);
    ty_text_free(&submission->detail);
}
