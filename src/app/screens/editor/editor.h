/* What the editor's files share. */
#ifndef TY_APP_SCREENS_EDITOR_EDITOR_H
#define TY_APP_SCREENS_EDITOR_EDITOR_H

#include "app/navigation/navigation.h"
#include "app/screens/editor/document.h"
#include "app/ui/ui.h"
#include "tileyard/generate.h"

typedef enum editor_command {
    EDITOR_TEST,
    EDITOR_SAVE,
    EDITOR_UNDO,
    EDITOR_REDO,
    EDITOR_SHAPE,
    EDITOR_OPTIONS,
    EDITOR_RESIZE,
    EDITOR_MIRROR,
    EDITOR_GENERATE,
    EDITOR_SAVE_COPY,
    EDITOR_DOWNLOAD,
    EDITOR_SHARE,
    EDITOR_KEYS,
    EDITOR_LEAVE,
    EDITOR_MENU,
    EDITOR_DETAILS,
    EDITOR_COMMANDS
} editor_command;

/* How terrain is painted. */
typedef enum editor_shape { EDITOR_PENCIL, EDITOR_BOX, EDITOR_FILL, EDITOR_SHAPES } editor_shape;

/* What happens once unsaved work has been dealt with. */
typedef enum editor_next_action {
    EDITOR_STAY,
    EDITOR_CLOSE,
    EDITOR_QUIT,
    EDITOR_OPEN_DROPPED
} editor_next_action;

typedef struct ty_editor {
    ty_screen screen;
    ty_document document;
    ty_verdict verdict;
    bool unchecked; /* the verdict is about an earlier draft */

    int tool, tool_count; /* the eraser comes after the game's own, as number `tool_count` */
    editor_shape shape;
    ty_point cursor;
    ty_point anchor; /* where a box or a link began */
    bool anchored;
    bool stroking, erasing; /* a key or a button is down, and moving paints or erases */
    bool stroke_by_shift;   /* that key is Shift, which never reports going up */
    bool pointer_down, pointer_on_canvas;
    ty_board board;   /* as last drawn */
    ty_spot middle;   /* the square that a scrolling board keeps in the middle */
    float least_side; /* set by zooming; 0 for the usual */

    bool generating;
    ty_recipe recipe;
    int attempt;

    ty_text path;     /* empty until the level has a file */
    ty_text new_path; /* being asked about or written */
    ty_text writing;  /* the text on its way to the file */
    ty_text outside;  /* what another program wrote to the file, until the user has decided */
    ty_text dropped, dropped_name; /* a file waiting to be opened */
    bool asking_about_outside;
    editor_next_action next_action;

    ty_save save;            /* of the unsaved work */
    uint64_t kept_hash;      /* of the text that was last looked at for it */
    ty_save_version offered; /* earlier work on this level, which the user is being asked about */
    bool has_looked_for_work;
} ty_editor;

/* The tags of its dialogs. */
enum { ASK_UNSAVED = 1, ASK_NAME, ASK_REPLACE, ASK_RELOAD, ASK_RESTORE };

static inline ty_draft *editor_draft(ty_editor *editor) { return &editor->document.draft; }

static inline const ty_editor_grid *editor_grid(const ty_editor *editor) {
    return editor->document.draft.editing->grid;
}

/* NULL for the eraser. */
static inline const ty_tool *editor_tool(const ty_editor *editor) {
    return editor->tool < editor->tool_count ? &editor->document.draft.editing->tools[editor->tool]
                                             : NULL;
}

/* state.c */
/* After any change to the draft. `refusal` is what the grid table answered. */
void ty_editor_changed(ty_editor *editor, const char *refusal);
/* Ends any stroke, and makes the changes so far one undo step. */
void ty_editor_commit(ty_editor *editor);
bool ty_editor_offers(const ty_editor *editor, editor_command command);
ty_button_look ty_editor_look(const ty_editor *editor, editor_command command);
/* Brings the verdict up to date. */
void ty_editor_check(ty_editor *editor);
void ty_editor_rename(ty_editor *editor, const char *name);

/* commands.c */
/* EDITOR_COMMANDS for a key that stands for none. */
editor_command ty_editor_command_for(const ty_input *input);
void ty_editor_run(ty_editor *editor, editor_command command);

/* canvas.c and input.c */
void ty_editor_draw_canvas(ty_editor *editor, ty_ui *ui, ty_box box);
void ty_editor_zoom(ty_editor *editor, int step);
void ty_editor_pan(ty_editor *editor, float across, float down);
void ty_editor_pick(ty_editor *editor, int tool);
bool ty_editor_input(ty_screen *screen, const ty_input *input);

/* panels.c and overlays.c */
void ty_editor_draw(ty_screen *screen, ty_ui *ui);
void ty_editor_open_overlay(ty_editor *editor, editor_command command);

/* choose_game.c: asks which game, and then opens a new level of it. */
bool ty_editor_choose_game(ty_app *app, const char *path, ty_error *error);

/* unsaved.c: work that is not in the level's file yet is kept as a draft among the saves. */
/* Brings the draft up to date, or removes it if all is saved. */
void ty_editor_keep_work(ty_editor *editor);
void ty_editor_drop_work(ty_editor *editor);
/* Asks about a draft of the level that has just been opened, if there is one. */
void ty_editor_offer_work(ty_editor *editor);
void ty_editor_answer_offer(ty_editor *editor, int button);
/* A draft's file, parsed and checked; or NULL. */
ty_json *ty_editor_parse_work(ty_span bytes, ty_error *error);
/* Takes such a draft as an undo step, in place of its file. */
bool ty_editor_restore_work(ty_editor *editor, const ty_json *work, const ty_save_version *version,
                            ty_error *error);

/* files.c */
void ty_editor_save(ty_editor *editor, bool as_copy);
void ty_editor_hand_over(ty_editor *editor, ty_request_kind how);
/* Runs the next action now if nothing would be lost, and else asks first. Returns whether it ran.
 */
bool ty_editor_leave(ty_editor *editor, editor_next_action next_action);
void ty_editor_watch(ty_editor *editor);
/* Reads the file, and treats it as changed unless it is what the editor last saw. */
void ty_editor_check_file(ty_editor *editor);
/* Loads, or asks about, a change that another program made to the file. */
void ty_editor_catch_up(ty_editor *editor);
void ty_editor_chosen(ty_screen *screen, int tag, int button, const char *text);

#endif
