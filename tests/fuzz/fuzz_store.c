/* The app's own files. The input is offered as the settings, the progress, a save and a draft. */
#include "app/app.h"
#include "fuzz/common.h"

enum { ROUNDS = 8, COLUMNS = 80, ROWS = 24 };

static void answer_requests(ty_app *app, ty_span contents) {
    for (ty_request request; ty_app_next_request(app, &request);) {
        ty_input answer = {TY_INPUT_ANSWER, .id = request.id, .data = ty_span_of("")};
        if (request.kind == TY_REQUEST_READ)
            answer.data = contents;
        if (request.kind == TY_REQUEST_LIST && strcmp(request.name, "data:saves") == 0)
            answer.data = ty_span_of("one.replay\none.draft\n");
        if (request.id)
            ty_app_input(app, &answer, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ty_app *app = ty_app_new(&(ty_app_config){TY_START_MENU, .in_cells = true}, NULL);
    fuzz_require(app != NULL, "the app starts");
    for (int round = 0; round < ROUNDS; round++) {
        answer_requests(app, (ty_span){(const char *)data, size});
        if (round == 2) /* Continue has the focus, if there is a save */
            ty_app_input(app, &(ty_input){TY_INPUT_KEY_DOWN, TY_KEY_ENTER}, round);
        ty_app_advance(app, round);
        if (round == 0 || round == ROUNDS - 1)
            fuzz_require(ty_app_draw(app, COLUMNS, ROWS, round)->region_count > 0,
                         "a screen shows");
    }
    ty_app_free(app);
    return 0;
}
