#include "net/journals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "system/files.h"

#define JOURNAL_ENDING ".journal"

enum { MOST_JOURNAL_BYTES = 64 << 20, FILE_NAME_SIZE = 64 };

bool ty_journals_open(ty_journals *store, const char *path, ty_error *error) {
    *store = (ty_journals){.folder = -1};
    ty_text_add(&store->path, path);
    const bool is_new = !ty_path_exists(path);
    if (!ty_folder_make(path, error))
        return false;
    store->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* The files' very names let people into the rooms. */
    if (store->folder < 0 || (is_new && fchmod(store->folder, S_IRWXU) != 0))
        return ty_fail(error, "can't keep journals in %s: %s", path, strerror(errno));
    if (flock(store->folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return ty_fail(error,
                       "another server keeps its journals in %s; choose another folder "
                       "with --journals",
                       path);
    return true;
}

void ty_journals_close(ty_journals *store) {
    if (store->folder >= 0)
        close(store->folder);
    store->folder = -1;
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

static bool write_to(const ty_journals *store, const char *name, int flags, ty_span bytes) {
    const int file = openat(store->folder, name, O_WRONLY | O_CLOEXEC | flags, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    while (bytes.length > 0) {
        const ssize_t written = write(file, bytes.data, bytes.length);
        if (written < 0 && errno != EINTR)
            break;
        if (written > 0)
            bytes = (ty_span){bytes.data + written, bytes.length - (size_t)written};
    }
    return close(file) == 0 && bytes.length == 0;
}

bool ty_journals_edit(const ty_journals *store, const char *room, ty_journal_edit edit,
                      ty_span bytes, ty_error *error) {
    static const char draft[] = ".draft";
    char name[FILE_NAME_SIZE];
    snprintf(name, sizeof name, "%s" JOURNAL_ENDING, room);
    bool done;
    if (edit == TY_JOURNAL_APPEND)
        done = write_to(store, name, O_APPEND, bytes);
    else if (edit == TY_JOURNAL_REPLACE)
        done = write_to(store, draft, O_CREAT | O_TRUNC, bytes) &&
               renameat(store->folder, draft, store->folder, name) == 0;
    else
        done = unlinkat(store->folder, name, 0) == 0 || errno == ENOENT;
    return done || ty_fail(error,
                           "can't write a journal in %s: %s; the games go on, but may not "
                           "survive a restart",
                           ty_text_string(&store->path), strerror(errno));
}
