#include "system/piped_program.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "system/windows/wide.h"

enum { PIPE_BYTES = 1 << 20 };

/* Left to itself, CreateProcess would first look in the current folder, among anyone's files. */
static bool find_on_path(const char *name, ty_wide *program) {
    const wchar_t *folders = _wgetenv(L"PATH");
    const DWORD length = folders && *folders
                             ? SearchPathW(folders, ty_wide_path(name).text, L".exe", TY_WIDE_SIZE,
                                           program->text, NULL)
                             : 0;
    errno = ENOENT;
    return length > 0 && length < TY_WIDE_SIZE;
}

/* NULL with errno set if it can't. */
static HANDLE create(const ty_wide *program, const char *const *words, HANDLE input) {
    ty_text line = {0};
    for (; *words; words++)
        ty_add_argument(&line, *words);
    wchar_t *wide_line = line.failed ? NULL : ty_widen(ty_span_of_text(&line));
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION made = {0};
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    errno = ENOMEM;
    if (wide_line && ty_with_errno(CreateProcessW(program->text, wide_line, NULL, NULL, TRUE, 0,
                                                  NULL, NULL, &start, &made)))
        CloseHandle(made.hThread);
    free(wide_line);
    ty_text_free(&line);
    return made.hProcess;
}

bool ty_piped_program_start(ty_piped_program *program, const char *const *words) {
    ty_wide path;
    int ends[2];
    if (!find_on_path(words[0], &path) || _pipe(ends, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) != 0)
        return false;
    const HANDLE process = create(&path, words, (HANDLE)_get_osfhandle(ends[0]));
    _close(ends[0]);
    *program = (ty_piped_program){process ? _fdopen(ends[1], "wb") : NULL, (intptr_t)process};
    if (program->input)
        return true;
    _close(ends[1]);
    if (process)
        CloseHandle(process);
    return false;
}

bool ty_piped_program_finish(ty_piped_program *program) {
    const HANDLE process = (HANDLE)program->process;
    const bool sent = fclose(program->input) == 0;
    DWORD code = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &code);
    CloseHandle(process);
    return sent && code == 0;
}
