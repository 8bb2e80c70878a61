#include "app/store/replay_facts.h"

#include "tileyard/registry.h"

bool ty_cut_start(ty_span *line, const char *start) {
    const size_t length = strlen(start);
    if (line->length < length || memcmp(line->data, start, length) != 0)
        return false;
    *line = ty_span_trim((ty_span){line->data + length, line->length - length});
    return true;
}

static void take_words(ty_span line, const char *start, char words[TY_NAME_SIZE]) {
    if (!ty_cut_start(&line, start))
        return;
    ty_text printable = {0};
    ty_span_copy(line, words, TY_NAME_SIZE);
    ty_text_add_printable(&printable, words);
    ty_span_copy(ty_span_of_text(&printable), words, TY_NAME_SIZE);
    ty_text_free(&printable);
}

bool ty_replay_facts_read(ty_span text, ty_replay_facts *facts) {
    *facts = (ty_replay_facts){.level = "Untitled"};
    char game[TY_NAME_SIZE] = "";
    bool started = false;
    ty_span line;
    /* A last line without its end was cut short by a crash. */
    while (ty_span_split(&text, '\n', &line) && text.data) {
        take_words(line, "game:", game);
        take_words(line, "level: name:", facts->level);
        take_words(line, "tag: " TY_TITLE_TAG " ", facts->title);
        take_words(line, "tag: " TY_SCORE_TAG " ", facts->score);
        take_words(line, TY_STANDING_NOTE, facts->standing);
        if (ty_cut_start(&line, "tag: " TY_DATE_TAG " "))
            ty_span_to_int(line, &facts->date);
        const bool is_start = ty_cut_start(&line, "start:"), is_step = ty_cut_start(&line, "step:");
        if (is_start || is_step)
            facts->moves = ty_hash_bytes(facts->moves, line.data, line.length);
        started |= is_start;
        facts->steps += is_step;
    }
    facts->game = started ? ty_find_game(game, NULL) : NULL;
    return started;
}

void ty_replay_retitle(ty_span text, const char *title, ty_text *out) {
    ty_span line;
    while (ty_span_split(&text, '\n', &line) && (text.data || line.length > 0)) {
        ty_span rest = line;
        if (ty_cut_start(&rest, "start:") && *title)
            ty_text_printf(out, "tag: " TY_TITLE_TAG " %s\n", title);
        if (!ty_cut_start(&rest, "tag: " TY_TITLE_TAG " "))
            ty_text_printf(out, "%.*s\n", (int)line.length, line.data);
    }
}
