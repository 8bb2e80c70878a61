/* The standard streams on Windows. The C library hands a console its text a byte at a time, which
 * can break a UTF-8 character apart. So what is meant for a console goes through a pipe, to a
 * thread that shows whole characters. The two streams share the pipe, and so keep their order. */
#include "system/files.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>

#include "system/windows/wide.h"

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERRORS, STREAMS };
enum { CHUNK_BYTES = 4096, LONGEST_CHARACTER = 4 };

static bool is_console[STREAMS];
static HANDLE console, thread;
static int reading_end, writing_end;
static volatile LONG is_exiting;

bool ty_output_is_terminal(void) { return is_console[STANDARD_OUTPUT]; }
bool ty_errors_go_to_terminal(void) { return is_console[STANDARD_ERRORS]; }

/* How many of the bytes are left without a last character whose end has yet to come. */
static int whole_length(const unsigned char *bytes, int length) {
    for (int back = 1; back < LONGEST_CHARACTER && back <= length; back++) {
        const unsigned char byte = bytes[length - back];
        if (byte >= 0xc0) /* it starts a character, and says how long that is */
            return back < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? length - back : length;
        if (byte < 0x80)
            break;
    }
    return length;
}

/* A NUL that comes last while the program exits is the sign to stop. */
static DWORD WINAPI show_text(void *unused) {
    (void)unused;
    unsigned char bytes[CHUNK_BYTES];
    wchar_t wide[CHUNK_BYTES];
    for (int length = 0, got;
         (got = _read(reading_end, bytes + length, CHUNK_BYTES - length)) > 0;) {
        length += got;
        const bool is_last = is_exiting && bytes[length - 1] == '\0';
        const int whole = is_last ? length - 1 : whole_length(bytes, length);
        const int count = MultiByteToWideChar(CP_UTF8, 0, (char *)bytes, whole, wide, CHUNK_BYTES);
        WriteConsoleW(console, wide, (DWORD)count, &(DWORD){0}, NULL);
        if (is_last)
            break;
        length -= whole;
        memmove(bytes, bytes + whole, (size_t)length);
    }
    return 0;
}

static void finish_showing(void) {
    InterlockedExchange(&is_exiting, true);
    if (_write(writing_end, "", 1) == 1)
        WaitForSingleObject(thread, INFINITE);
}

static bool start_showing(HANDLE stream, DWORD mode) {
    int ends[2];
    if (!DuplicateHandle(GetCurrentProcess(), stream, GetCurrentProcess(), &console, 0, FALSE,
                         DUPLICATE_SAME_ACCESS) ||
        _pipe(ends, CHUNK_BYTES, _O_BINARY | _O_NOINHERIT) != 0)
        return false;
    reading_end = ends[0];
    writing_end = ends[1];
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING); /* for colour */
    thread = CreateThread(NULL, 0, show_text, NULL, 0, NULL);
    return thread && atexit(finish_showing) == 0;
}

void ty_prepare_standard_streams(void) {
    for (int stream = STANDARD_INPUT; stream <= STANDARD_ERRORS; stream++)
        _setmode(stream, O_BINARY);
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERRORS; stream++) {
        const HANDLE handle = (HANDLE)_get_osfhandle(stream);
        DWORD mode;
        is_console[stream] = GetConsoleMode(handle, &mode);
        if (is_console[stream] && (thread || start_showing(handle, mode))) {
            _dup2(writing_end, stream);
            setvbuf(stream == STANDARD_OUTPUT ? stdout : stderr, NULL, _IONBF, 0);
        }
    }
}
