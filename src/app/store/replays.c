/* data:replays/NUMBER_GAME_LEVEL_RESULT.replay */
#include <stdio.h>

#include "app/store/state.h"

enum { LONGEST_LEVEL_WORD = 40, LAST_NUMBER = 999999 };

void ty_replay_name(const ty_match *match, char name[TY_NAME_SIZE]) {
    const ty_level *level = ty_match_level(match);
    char word[LONGEST_LEVEL_WORD + 1];
    ty_span_copy(ty_span_of(level->name), word, sizeof word);
    for (char *letter = word; *letter; letter++)
        if ((unsigned char)*letter <= ' ' || strchr("/\\:*?\"<>|_.\x7f", *letter))
            *letter = '-';
    const char *result = ty_result_name(level->game, ty_match_result(match));
    snprintf(name, TY_NAME_SIZE, "%s_%s_%s", level->game->name, word,
             result ? result : "unfinished");
}

void ty_match_set_number_tag(ty_match *match, const char *key, int64_t number) {
    char text[TY_NAME_SIZE];
    snprintf(text, sizeof text, "%lld", (long long)number);
    if (number || ty_match_tag(match, key))
        ty_match_set_tag(match, key, text);
}

static void end_job(ty_store_job *job, bool is_safe) {
    if (is_safe)
        ty_save_remove(job->app, &job->save);
    ty_store_job_free(job);
}

static void on_written(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_store_job *job = context;
    if (input->status == TY_ANSWER_FAILED)
        ty_toast(job->app, TY_TOAST_PROBLEM, "Can't keep the replay: %.*s", TY_ANSWER_TEXT(input));
    end_job(job, input->status == TY_ANSWER_OK);
}

static void ask_about(ty_store_job *job, ty_request request, int number,
                      ty_answer_handler *handler) {
    char name[TY_STORE_NAME_SIZE];
    snprintf(name, sizeof name, TY_REPLAY_FOLDER "/%06d_%s" TY_REPLAY_ENDING, number,
             job->replay_name);
    request.name = name;
    ty_app_ask(job->app, request, handler, job, 0);
}

static void write_replay(ty_store_job *job) {
    ask_about(job, (ty_request){TY_REQUEST_WRITE, .data = ty_span_of_text(&job->replay)},
              job->last_number + 1, on_written);
}

static void on_namesake(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_store_job *job = context;
    ty_replay_facts kept, ours;
    if (input->status == TY_ANSWER_OK && ty_replay_facts_read(input->data, &kept) &&
        ty_replay_facts_read(ty_span_of_text(&job->replay), &ours) && kept.moves == ours.moves)
        end_job(job, true);
    else
        write_replay(job);
}

/* The folder is listed each time, because another window may have added to it. */
static void on_listed(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_store_job *job = context;
    int namesake = 0;
    int64_t number;
    ty_span rest = input->data, file, word;
    while (input->status == TY_ANSWER_OK && ty_span_split(&rest, '\n', &file)) {
        if (!ty_span_split(&file, '_', &word) || !ty_span_to_int(word, &number) || number < 1 ||
            number >= LAST_NUMBER)
            continue;
        job->last_number = ty_max(job->last_number, (int)number);
        if (ty_cut_start(&file, job->replay_name) && ty_span_equals(file, TY_REPLAY_ENDING))
            namesake = ty_max(namesake, (int)number);
    }
    if (namesake)
        ask_about(job, (ty_request){TY_REQUEST_READ}, namesake, on_namesake);
    else
        write_replay(job);
}

void ty_replay_keep(ty_app *app, ty_match *match, const char *score, const ty_save_version *save) {
    ty_store_job *job = ty_store_job_new(app);
    if (!job)
        return;
    ty_match_set_number_tag(match, TY_DATE_TAG, ty_app_date(app));
    if (*score)
        ty_match_set_tag(match, TY_SCORE_TAG, score);
    if (save)
        job->save = *save;
    ty_replay_name(match, job->replay_name);
    ty_replay_write(match, &job->replay);
    if (job->replay.failed)
        ty_store_job_free(job);
    else
        ty_app_ask(app, (ty_request){TY_REQUEST_LIST, .name = TY_REPLAY_FOLDER}, on_listed, job, 0);
}
