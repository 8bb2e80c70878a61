#include "net/journals.h"

#include <errno.h>

#include "system/files.h"

#define JOURNAL_ENDING ".journal"

enum { MOST_JOURNAL_BYTES = 64 << 20, FILE_NAME_SIZE = 64 };

bool ty_journals_open(ty_journals *store, const char *path, ty_error *error) {
    *store = (ty_journals){0};
    ty_text_add(&store->path, path);
    const bool is_new = !ty_path_exists(path);
    if (!ty_folder_make(path, error))
        return false;
    /* The files' very names let people into the rooms. */
    if (is_new && !ty_folder_close_to_others(path))
        return ty_fail(error, "can't keep journals in %s: %s", path, strerror(errno));
    if (ty_lock_take(&store->lock, path, false) == TY_LOCK_IS_BUSY)
        return ty_fail(error,
                       "another server keeps its journals in %s; choose another folder "
                       "with --journals",
                       path);
    return true;
}

void ty_journals_close(ty_journals *store) {
    ty_lock_release(&store->lock);
    ty_text_free(&store->path);
}

static void load_room(const ty_journals *store, const char *room, ty_rooms *rooms,
                      ty_warner *warn) {
    ty_text path = {0}, journal = {0};
    ty_error error = {0};
    ty_text_printf(&path, "%s/%s" JOURNAL_ENDING, ty_text_string(&store->path), room);
    if (!ty_file_read(ty_text_string(&path), MOST_JOURNAL_BYTES, &journal, &error) ||
        !ty_rooms_restore(rooms, room, (ty_span){journal.data, journal.length}, &error)) {
        ty_error_in_file(&error, ty_text_string(&path));
        warn(&error);
    }
    ty_text_free(&path);
    ty_text_free(&journal);
}

bool ty_journals_load(const ty_journals *store, ty_rooms *rooms, ty_warner *warn, ty_error *error) {
    ty_text names = {0};
    const bool listed = ty_folder_list(ty_text_string(&store->path), &names, error);
    ty_span rest = ty_span_of(ty_text_string(&names)), name;
    while (listed && ty_span_split(&rest, '\n', &name)) {
        char room[FILE_NAME_SIZE];
        if (!ty_span_copy(name, room, sizeof room) ||
            strcmp(ty_path_ending(room), JOURNAL_ENDING) != 0)
            continue;
        room[name.length - strlen(JOURNAL_ENDING)] = '\0';
        load_room(store, room, rooms, warn);
    }
    ty_text_free(&names);
    return listed;
}

bool ty_journals_edit(const ty_journals *store, const char *room, ty_journal_edit edit,
                      ty_span bytes, ty_error *error) {
    ty_text path = {0}, draft = {0};
    ty_text_printf(&path, "%s/%s" JOURNAL_ENDING, ty_text_string(&store->path), room);
    ty_text_printf(&draft, "%s/.draft", ty_text_string(&store->path));
    bool done;
    if (edit == TY_JOURNAL_APPEND)
        done = ty_secret_file_write(ty_text_string(&path), bytes, true);
    else if (edit == TY_JOURNAL_REPLACE)
        done = ty_secret_file_write(ty_text_string(&draft), bytes, false) &&
               ty_file_move(ty_text_string(&draft), ty_text_string(&path));
    else
        done = ty_file_remove(ty_text_string(&path), NULL);
    const int cause = errno;
    ty_text_free(&path);
    ty_text_free(&draft);
    return done || ty_fail(error,
                           "can't write a journal in %s: %s; the games go on, but may not "
                           "survive a restart",
                           ty_text_string(&store->path), strerror(cause));
}
