#include "app/screens/editor/document.h"

#include "tileyard/registry.h"

enum { MOST_HISTORY_BYTES = 64 << 20 };

static const ty_game *game_of(const ty_sheet *sheet, const ty_game *given, ty_error *error) {
    const ty_entry *entry = ty_sheet_find(sheet, "game");
    const ty_game *game = entry ? ty_find_game(entry->value, error) : given;
    if (entry && !game)
        ty_error_on_line(error, entry->line);
    else if (!game)
        ty_reject(error, 1, "this level doesn't name its game; add a line such as \"game: %s\"",
                  ty_game_at(0)->name);
    else if (given && game != given)
        ty_reject(error, entry->line, "this level is for %s, not for %s", game->name, given->name);
    else if (!ty_view_of(game)->editing)
        ty_reject(error, 0, "%s has no level editor; use a text editor", game->title);
    else
        return game;
    return NULL;
}

/* Saving a newer format as ours could lose what we don't understand. */
static bool check_format(const ty_sheet *sheet, ty_error *error) {
    const ty_entry *entry = ty_sheet_find(sheet, "format");
    int64_t version = 0;
    return !entry ||
           (ty_span_to_int(ty_span_of(entry->value), &version) && version == TY_LEVEL_FORMAT) ||
           ty_reject(error, entry->line,
                     "the format is \"%.20s\", but this Tileyard edits format %d", entry->value,
                     TY_LEVEL_FORMAT);
}

/* The heading goes below any comments that open the file. */
static bool complete_heading(ty_draft *draft) {
    const ty_sheet *sheet = &draft->sheet;
    const char format[] = {'0' + TY_LEVEL_FORMAT, '\0'};
    int top = 0;
    while (top < sheet->count && !sheet->entries[top].key)
        top++;
    return (ty_sheet_find(sheet, "game") ||
            ty_draft_insert(draft, top, "game", draft->game->name)) &&
           (ty_sheet_find(sheet, "format") || ty_draft_insert(draft, top, "format", format));
}

static bool read_draft(ty_draft *draft, const ty_game *game, ty_span text, ty_error *error) {
    if (text.length == 0 && game && ty_view_of(game)->editing)
        text = ty_span_of(ty_view_of(game)->editing->blank);
    if (!ty_sheet_parse(&draft->sheet, text.data, text.length, error) ||
        !check_format(&draft->sheet, error))
        return false;
    draft->game = game_of(&draft->sheet, game, error);
    if (!draft->game)
        return false;
    draft->editing = ty_view_of(draft->game)->editing;
    return (complete_heading(draft) && !draft->editing->grid->tidy(draft)) ||
           ty_out_of_memory(error);
}

bool ty_document_load(ty_document *document, const ty_game *game, ty_span text, ty_error *error) {
    ty_draft draft = {0};
    const bool ok = read_draft(&draft, game, text, error);
    ty_sheet_free(ok ? &document->draft.sheet : &draft.sheet);
    if (ok)
        document->draft = draft;
    return ok;
}

ty_span ty_document_text(const ty_document *document) {
    const ty_text *text = &document->versions[document->current];
    return (ty_span){ty_text_string(text), text->length};
}

static void forget_oldest_if_full(ty_document *document) {
    size_t bytes = 0;
    for (int i = 0; i < document->count; i++)
        bytes += document->versions[i].length;
    if (document->count < TY_MAX_VERSIONS && bytes <= MOST_HISTORY_BYTES)
        return;
    ty_text_free(&document->versions[0]);
    document->count--;
    memmove(document->versions, document->versions + 1, (size_t)document->count * sizeof(ty_text));
    document->versions[document->count] = (ty_text){0};
}

bool ty_document_commit(ty_document *document) {
    ty_text text = {0};
    document->draft.editing->grid->tidy(&document->draft);
    ty_sheet_write(&document->draft.sheet, &text);
    if (text.failed || ty_span_equals(ty_document_text(document), ty_text_string(&text))) {
        ty_text_free(&text);
        return false;
    }
    while (document->count > document->current + 1)
        ty_text_free(&document->versions[--document->count]);
    forget_oldest_if_full(document);
    document->current = document->count++;
    document->versions[document->current] = text;
    return true;
}

bool ty_document_travel(ty_document *document, int step) {
    ty_document_commit(document);
    const int wanted = document->current + step;
    if (wanted < 0 || wanted >= document->count)
        return false;
    const ty_text *text = &document->versions[wanted];
    if (!ty_document_load(document, document->draft.game, (ty_span){text->data, text->length},
                          NULL))
        return false;
    document->current = wanted;
    return true;
}

void ty_document_mark_saved(ty_document *document, ty_span text) {
    ty_text_clear(&document->saved);
    ty_text_add_bytes(&document->saved, text.data, text.length);
}

bool ty_document_is_saved(const ty_document *document) {
    return ty_span_equals(ty_document_text(document), ty_text_string(&document->saved));
}

const char *ty_document_name(const ty_document *document) {
    const ty_entry *entry = ty_sheet_find(&document->draft.sheet, "name");
    return entry ? entry->value : "";
}

void ty_document_free(ty_document *document) {
    while (document->count > 0)
        ty_text_free(&document->versions[--document->count]);
    ty_text_free(&document->saved);
    ty_sheet_free(&document->draft.sheet);
}
