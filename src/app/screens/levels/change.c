#include "app/screens/levels/change.h"

#include "app/store/progress.h"

static void ask_for_name(const ty_level_change *change, const char *question) {
    ty_prompt_open(change->screen, TY_ITEM_RENAME, "Rename the level", question, change->to.title);
}

void ty_level_change_ask(ty_level_change *change, ty_screen *screen, const ty_game *game, int index,
                         ty_item_choice choice) {
    *change = (ty_level_change){screen, game};
    if (!ty_library_at(screen->app, game, index, &change->from))
        return;
    change->from.text = (ty_span){0};
    change->to = change->from;
    if (choice == TY_ITEM_RENAME)
        ask_for_name(change, "What should it be called?");
    else
        ty_ask_to_delete(screen, TY_ITEM_DELETE, change->from.title);
}

static bool was_done(const ty_level_change *change, const ty_input *input) {
    if (input->status == TY_ANSWER_FAILED)
        ty_toast(change->screen->app, TY_TOAST_PROBLEM, "%.*s", TY_ANSWER_TEXT(input));
    ty_library_refresh(change->screen->app);
    return input->status == TY_ANSWER_OK;
}

static void ask(ty_level_change *change, ty_request request, ty_answer_handler *handler) {
    ty_app_ask(change->screen->app, request, handler, change, 0);
}

static void on_removed(void *context, int tag, const ty_input *input) {
    (void)tag;
    was_done(context, input);
}

static void on_written(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_level_change *change = context;
    ty_app *app = change->screen->app;
    if (!was_done(change, input) || strcmp(change->from.path, change->to.path) == 0)
        return;
    const ty_score *earned = ty_score_of(app, change->game, change->from.name);
    ty_score score = earned ? *earned : (ty_score){change->game};
    memcpy(score.level, change->to.name, sizeof score.level);
    score.level_date = ty_app_date(app);
    ty_score_record(app, &score);
    ask(change, (ty_request){TY_REQUEST_REMOVE, .name = change->from.path}, on_removed);
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_level_change *change = context;
    ty_sheet sheet = {0};
    ty_text text = {0};
    ty_error error = {0};
    if (!was_done(change, input))
        return;
    if (!ty_sheet_parse(&sheet, input->data.data, input->data.length, &error)) {
        ty_error_notice_open(change->screen->app, "That level must be mended first", &error);
    } else if (ty_sheet_set(&sheet, "name", change->to.title)) {
        ty_sheet_write(&sheet, &text);
        if (!text.failed)
            ask(change,
                (ty_request){TY_REQUEST_WRITE, .name = change->to.path,
                             .data = ty_span_of_text(&text)},
                on_written);
    }
    ty_text_free(&text);
    ty_sheet_free(&sheet);
}

static void on_looked_for(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_level_change *change = context;
    const bool is_listed = ty_library_find(change->screen->app, change->game, change->to.name) >= 0;
    const bool is_same_name = strcmp(change->from.name, change->to.name) == 0;
    if (is_same_name)
        memcpy(change->to.path, change->from.path, sizeof change->to.path);
    if (is_same_name || (input->status == TY_ANSWER_MISSING && !is_listed))
        ask(change, (ty_request){TY_REQUEST_READ, .name = change->from.path}, on_read);
    else
        ask_for_name(change,
                     "You have another level of that name. What should this one be called?");
}

void ty_level_change_answer(ty_level_change *change, ty_item_choice choice, int button,
                            const char *text) {
    const ty_span title = ty_span_trim(ty_span_of(text));
    if (choice == TY_ITEM_DELETE && button == TY_CONFIRMED) {
        ask(change, (ty_request){TY_REQUEST_REMOVE, .name = change->from.path}, on_removed);
    } else if (choice == TY_ITEM_RENAME && button == 0 && title.length > 0) {
        ty_span_copy(title, change->to.title, sizeof change->to.title);
        ty_name_own_level(change->game, change->to.title, &change->to);
        ask(change, (ty_request){TY_REQUEST_READ, .name = change->to.path}, on_looked_for);
    }
}
