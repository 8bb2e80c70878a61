/* Files, folders and the user's own places. Errors name the file. Each operating system has a
 * folder, posix/ or windows/, that implements this and the headers beside it. */
#ifndef TY_SYSTEM_FILES_H
#define TY_SYSTEM_FILES_H

#include "tileyard/error.h"

/* A file, or with "-" standard input, that is read as it arrives. */
typedef struct ty_reader {
    const char *path;
    int descriptor;
    bool ended;
} ty_reader;

bool ty_reader_open(ty_reader *reader, const char *path, ty_error *error);
/* Waits for more bytes, and appends them. It also returns at the end, and at a Ctrl-C. */
bool ty_reader_more(ty_reader *reader, ty_text *out, ty_error *error);
/* Reads on until the end, or until `out` is longer than `length`. */
bool ty_reader_past(ty_reader *reader, size_t length, ty_text *out, ty_error *error);
/* For a reader that was opened, failed to open, or is {0}. */
void ty_reader_close(ty_reader *reader);

/* Appends a file's bytes; "-" is standard input. A file over `limit` bytes is refused. */
bool ty_file_read(const char *path, size_t limit, ty_text *out, ty_error *error);
/* Replaces a file atomically, keeping its permissions and following links. A device or a pipe is
 * simply written to. */
bool ty_file_write(const char *path, const void *bytes, size_t length, ty_error *error);
/* Appends all of the bytes or, where the disk is full, none. */
bool ty_file_append(const char *path, const void *bytes, size_t length, ty_error *error);
/* Writes a file that only this user can read, without waiting for the disk. To append, it must be
 * there already. False with errno set. */
bool ty_secret_file_write(const char *path, ty_span bytes, bool append);
/* Renames a file, in place of any that has the new name. False with errno set. */
bool ty_file_move(const char *from, const char *to);
/* Gives a file a second name, if its disk can do that. */
bool ty_file_link(const char *path, const char *new_path);
/* A file that is already gone counts as removed. */
bool ty_file_remove(const char *path, ty_error *error);
/* A number that changes when the file does; 0 if there is no such file. */
uint64_t ty_file_fingerprint(const char *path);
/* Reports errno as "PATH: can't VERB it: ...", and returns false. A wrong path is bad input. */
bool ty_file_fault(ty_error *error, const char *path, const char *verb);

bool ty_output_is_terminal(void);
bool ty_errors_go_to_terminal(void);
/* Call it first. Bytes then pass unchanged, a console shows UTF-8 and colour, and a closed pipe or
 * a limit on a file's size is an error to report, not a way to die. */
void ty_prepare_standard_streams(void);
/* Raises the limit on open files to `wanted` if it can, and returns the limit, or `wanted`. */
int ty_allow_open_files(int wanted);

bool ty_path_exists(const char *path);
/* Whether it is surely not there. A path in a folder that can't be read is neither. */
bool ty_path_is_missing(const char *path);
bool ty_is_folder(const char *path);
/* Whether it is there, and is no folder, device or pipe. */
bool ty_is_plain_file(const char *path);
/* Whether it is a file that the system would run. */
bool ty_is_program(const char *path);
/* Whether writing to it replaces nothing: "-", /dev/stdout, /dev/stderr, a device or a pipe. */
bool ty_is_stream(const char *path);
/* Whether two paths lead to one file, through any links. The file need not exist yet. */
bool ty_same_file(const char *a, const char *b);
/* Appends the absolute path, free of links, "." and "..". Its last parts need not exist yet. */
void ty_path_resolve(const char *path, ty_text *out);
/* Reports now what would stop ty_file_write later: a missing folder, or no permission. */
bool ty_check_writable(const char *path, ty_error *error);
/* Makes a folder and any missing parents. */
bool ty_folder_make(const char *path, ty_error *error);
void ty_folder_remove_if_empty(const char *path);
/* Keeps other users out. On Windows a folder stays as open as the one that holds it. */
bool ty_folder_close_to_others(const char *path);
/* Appends the names in a folder, sorted, each ended by \n. Hidden ones are left out. */
bool ty_folder_list(const char *path, ty_text *out, ty_error *error);

/* A slash does on every system, and is what ty_path_resolve gives. */
bool ty_separates_folders(char c);
/* Makes a name that isn't empty fit for a visible file, by putting _ for what can't be in one. */
void ty_make_usable_name(char *name);
bool ty_path_is_absolute(const char *path);
/* The last part of a path, and that part's ending with its dot ("" if it has none). */
const char *ty_path_name(const char *path);
const char *ty_path_ending(const char *path);

typedef enum ty_user_folder {
    TY_CONFIG_HOME,
    TY_DATA_HOME,
    TY_STATE_HOME,
    TY_CACHE_HOME
} ty_user_folder;

const char *ty_home_folder(void);
/* Appends the path of Tileyard's folder of that kind, such as ~/.local/share/tileyard. */
void ty_user_path(ty_user_folder folder, ty_text *out);

#endif
