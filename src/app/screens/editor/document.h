/* A draft with its history, and the running check of it. Neither knows about screens. */
#ifndef TY_APP_SCREENS_EDITOR_DOCUMENT_H
#define TY_APP_SCREENS_EDITOR_DOCUMENT_H

#include "tileyard/edit.h"
#include "tileyard/solve.h"

enum { TY_MAX_VERSIONS = 1000 };

/* Start it as {0}. Change `draft` freely; ty_document_commit makes the changes one undo step. */
typedef struct ty_document {
    ty_draft draft;
    ty_text versions[TY_MAX_VERSIONS]; /* whole texts, oldest first */
    int count, current;
    ty_text saved; /* the version that is in the file */
} ty_document;

/* Replaces the draft with a level's text, or with an empty text the game's blank level; this is
 * not yet a step. `game` may be NULL if the text names it. On failure nothing changes. */
bool ty_document_load(ty_document *document, const ty_game *game, ty_span text, ty_error *error);
/* Returns whether anything had changed. */
bool ty_document_commit(ty_document *document);
/* Goes one step back (-1) or forward (1). False if there is none. */
bool ty_document_travel(ty_document *document, int step);
ty_span ty_document_text(const ty_document *document);
void ty_document_mark_saved(ty_document *document, ty_span text);
bool ty_document_is_saved(const ty_document *document);
const char *ty_document_name(const ty_document *document);
void ty_document_free(ty_document *document);

/* Start it as {0}. */
typedef struct ty_verdict {
    ty_level *level; /* NULL while the draft can't be played */
    ty_error problem;
    void *search;
    bool solved;
    bool varies; /* the start depends on the seed, so par is that of one game */
} ty_verdict;

/* Judges a draft afresh, and starts its solver if it has one. */
void ty_verdict_start(ty_verdict *verdict, const ty_draft *draft);
/* One slice of solving. Returns whether there is more to do. */
bool ty_verdict_work(ty_verdict *verdict);
/* NULL until the solver is done, or if there is none. */
const ty_solution *ty_verdict_solution(const ty_verdict *verdict);
/* The verdict in a sentence. Returns whether it is good news. */
bool ty_verdict_write(const ty_verdict *verdict, ty_text *out);
void ty_verdict_free(ty_verdict *verdict);

#endif
