/* In place of libarchive's archive_write_set_format.c, which would pull in every format's writer
 * for the sake of this one message. */
#include <archive.h>
#include <archive_entry.h>

void __archive_write_entry_filetype_unsupported(struct archive *archive,
                                                struct archive_entry *entry, const char *format) {
    archive_set_error(archive, -1, "%s can't go in a %s file", archive_entry_pathname(entry),
                      format);
}
