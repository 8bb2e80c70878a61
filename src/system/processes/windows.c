/* Process trees on Windows. Each is a job object, which no process can leave, and which the system
 * ends when its last handle closes, as ours does even if we are killed. */
#include "system/processes/windows_command.h"

#include <io.h>
#include <stdio.h>

#include "system/clock.h"
#include "system/windows/wide.h"

#include <psapi.h>
#include <winternl.h>

enum { NOT_FOUND = 127, CANT_RUN = 126, KILLED = 137 };
/* CPU time is counted in ticks of 16 ms, so it stands still for that long in a busy program. */
enum { STILL_MS = 40, LONGEST_DYING_MS = 5000, FIRST_SNAPSHOT_BYTES = 1 << 19 };

const char ty_search_path_separator = ';';
const char ty_programs_folder[] = "Scripts";

struct ty_process_tree {
    HANDLE job, wait;
    PROCESS_INFORMATION program; /* all 0 if there was nothing to run */
    DWORD code;                  /* how it ended, in that case */
    uv_async_t exited;
    ty_exit_listener *listener;
    void *context;
    bool has_cap;
    double cpu_ms, moved_at; /* the last reading, and when it was seen to change */
};

static bool machine_refuses(ty_error *error) {
    return ty_fail(error, "this machine can't start a process: %s",
                   uv_strerror(uv_translate_sys_error((int)GetLastError())));
}

static bool make_job(ty_process_tree *tree) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    tree->job = CreateJobObjectW(NULL, NULL);
    return tree->job && SetInformationJobObject(tree->job, JobObjectExtendedLimitInformation,
                                                &limits, sizeof limits);
}

/* It gets its three streams and no other handle, whatever other threads are starting. It begins
 * suspended, so that it is in the job before it can start anything itself. */
static bool create(ty_process_tree *tree, const ty_spawn *spawn,
                   const ty_windows_command *command) {
    HANDLE streams[TY_STREAMS];
    for (int i = 0; i < TY_STREAMS; i++) {
        streams[i] = (HANDLE)_get_osfhandle(spawn->streams[i]);
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams[TY_STDIN],
                             .hStdOutput = streams[TY_STDOUT],
                             .hStdError = streams[TY_STDERR]},
                            malloc(size)};
    wchar_t *line = ty_widen(ty_span_of(command->line.data));
    wchar_t *variables =
        ty_widen((ty_span){command->environment.data, command->environment.length});
    const DWORD how = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                      (spawn->keeps_terminal ? 0 : CREATE_NEW_PROCESS_GROUP);
    const bool has_list = start.lpAttributeList &&
                          InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    const bool ok =
        has_list && line && variables &&
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams, sizeof streams, NULL, NULL) &&
        CreateProcessW(ty_wide_path(command->program.data).text, line, NULL, NULL, TRUE, how,
                       variables, ty_wide_path(command->folder.data).text, &start.StartupInfo,
                       &tree->program);
    const DWORD cause = GetLastError();
    if (has_list)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    free(line);
    free(variables);
    SetLastError(cause);
    return ok;
}

static void CALLBACK on_exit_elsewhere(void *context, BOOLEAN timed_out) {
    (void)timed_out;
    ty_process_tree *tree = context;
    TerminateJobObject(tree->job, KILLED);
    uv_async_send(&tree->exited);
}

/* Does what a shell would: it complains on the program's stderr, and ends with a code. */
static bool end_unstarted(ty_process_tree *tree, const ty_spawn *spawn, const ty_text *name,
                          DWORD code) {
    char line[256];
    snprintf(line, sizeof line, "%.200s: %s\n", ty_text_string(name),
             code == NOT_FOUND ? "not found" : "Windows can't run it");
    if (code != 0)
        _write(spawn->streams[TY_STDERR], line, (unsigned)strlen(line));
    tree->code = code;
    return uv_async_send(&tree->exited) == 0;
}

static bool start(ty_process_tree *tree, const ty_spawn *spawn, const ty_windows_command *command) {
    if (command->only_asks || command->program.length == 0)
        return end_unstarted(tree, spawn, &command->name, command->program.length ? 0 : NOT_FOUND);
    if (!create(tree, spawn, command)) {
        const DWORD cause = GetLastError();
        const bool is_no_program = cause == ERROR_BAD_EXE_FORMAT || cause == ERROR_ACCESS_DENIED ||
                                   cause == ERROR_EXE_MACHINE_TYPE_MISMATCH;
        return is_no_program && end_unstarted(tree, spawn, &command->name, CANT_RUN);
    }
    return AssignProcessToJobObject(tree->job, tree->program.hProcess) &&
           RegisterWaitForSingleObject(&tree->wait, tree->program.hProcess, on_exit_elsewhere, tree,
                                       INFINITE, WT_EXECUTEONLYONCE | WT_EXECUTEINWAITTHREAD) &&
           ResumeThread(tree->program.hThread) != (DWORD)-1;
}

static void on_exited(uv_async_t *handle) {
    ty_process_tree *tree = handle->data;
    if (tree->program.hProcess)
        GetExitCodeProcess(tree->program.hProcess, &tree->code);
    ty_process_exit outcome = {.not_found = tree->code == NOT_FOUND};
    if (tree->code == EXCEPTION_ACCESS_VIOLATION)
        snprintf(outcome.crash, sizeof outcome.crash, "access violation");
    else if (tree->code == EXCEPTION_STACK_OVERFLOW)
        snprintf(outcome.crash, sizeof outcome.crash, "stack overflow");
    else if (tree->code != 0)
        snprintf(outcome.crash, sizeof outcome.crash,
                 tree->code > INT_MAX ? "exit code 0x%lX" : "exit code %lu", tree->code);
    tree->listener(tree->context, &outcome);
}

ty_process_tree *ty_process_tree_start(uv_loop_t *loop, const ty_spawn *spawn,
                                       ty_exit_listener *ended, void *context, ty_error *error) {
    ty_process_tree *tree = malloc(sizeof *tree);
    if (!tree) {
        ty_out_of_memory(error);
        return NULL;
    }
    *tree = (ty_process_tree){.listener = ended,
                              .context = context,
                              .has_cap = spawn->memory_mb > 0,
                              .moved_at = ty_now_ms()};
    uv_async_init(loop, &tree->exited, on_exited);
    tree->exited.data = tree;
    ty_windows_command command;
    const bool ok = (ty_windows_command_read(&command, spawn) || ty_out_of_memory(error)) &&
                    ((make_job(tree) && start(tree, spawn, &command)) || machine_refuses(error));
    ty_windows_command_free(&command);
    if (ok)
        return tree;
    ty_process_tree_close(tree);
    return NULL;
}

void ty_process_tree_kill(ty_process_tree *tree) {
    if (tree->job)
        TerminateJobObject(tree->job, KILLED);
}

static JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts_of(const ty_process_tree *tree) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts = {0};
    QueryInformationJobObject(tree->job, JobObjectBasicAccountingInformation, &accounts,
                              sizeof accounts, NULL);
    return accounts;
}

static void on_closed(uv_handle_t *handle) { free(handle->data); }

void ty_process_tree_close(ty_process_tree *tree) {
    if (!tree)
        return;
    if (tree->wait)
        UnregisterWaitEx(tree->wait, INVALID_HANDLE_VALUE);
    ty_process_tree_kill(tree);
    if (tree->program.hProcess) {
        TerminateProcess(tree->program.hProcess, KILLED); /* it may never have joined the job */
        WaitForSingleObject(tree->program.hProcess, LONGEST_DYING_MS);
        CloseHandle(tree->program.hThread);
        CloseHandle(tree->program.hProcess);
    }
    if (tree->job) {
        for (const double until = ty_now_ms() + LONGEST_DYING_MS;
             accounts_of(tree).ActiveProcesses > 0 && ty_now_ms() < until;)
            Sleep(1);
        CloseHandle(tree->job);
    }
    uv_close((uv_handle_t *)&tree->exited, on_closed);
}

int ty_process_tree_id(const ty_process_tree *tree) { return (int)tree->program.dwProcessId; }

/* JOBOBJECT_BASIC_PROCESS_ID_LIST, with room. */
typedef struct members {
    DWORD count, listed;
    ULONG_PTR ids[TY_MAX_PROCESSES + 1];
} members;

static members members_of(const ty_process_tree *tree) {
    members list = {0};
    QueryInformationJobObject(tree->job, JobObjectBasicProcessIdList, &list, sizeof list, NULL);
    return list;
}

/* What is both resident and its own is no more than the lesser of the two. */
static SIZE_T memory_of(ULONG_PTR id) {
    PROCESS_MEMORY_COUNTERS memory = {0};
    const HANDLE process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)id);
    if (process) {
        GetProcessMemoryInfo(process, &memory, sizeof memory);
        CloseHandle(process);
    }
    return min(memory.WorkingSetSize, memory.PagefileUsage);
}

ty_usage ty_process_tree_survey(ty_process_tree *tree) {
    const members list = members_of(tree);
    SIZE_T bytes = 0;
    for (DWORD i = 0; tree->has_cap && i < list.listed; i++)
        bytes += memory_of(list.ids[i]);
    return (ty_usage){(int)(bytes >> 20), list.count > TY_MAX_PROCESSES};
}

static double cpu_ms_of(HANDLE thread) {
    FILETIME made, ended, kernel = {0}, user = {0};
    GetThreadTimes(thread, &made, &ended, &kernel, &user);
    return ty_filetime_ms(kernel) + ty_filetime_ms(user);
}

double ty_process_tree_cpu_ms(ty_process_tree *tree) {
    const JOBOBJECT_BASIC_ACCOUNTING_INFORMATION accounts = accounts_of(tree);
    const double all_ms =
        (double)(accounts.TotalUserTime.QuadPart + accounts.TotalKernelTime.QuadPart) / 1e4;
    /* Wine keeps no accounts for a job, but knows the time of its first thread. */
    const double cpu_ms =
        all_ms > 0 || !tree->program.hThread ? all_ms : cpu_ms_of(tree->program.hThread);
    if (cpu_ms > tree->cpu_ms) {
        tree->cpu_ms = cpu_ms;
        tree->moved_at = ty_now_ms();
    }
    return tree->cpu_ms;
}

/* Every process on the machine, each followed by its threads; to release with free(). Or NULL. */
static char *take_snapshot(void) {
    for (ULONG size = FIRST_SNAPSHOT_BYTES, needed = 0;; size = 2 * needed) {
        char *snapshot = malloc(size);
        if (snapshot &&
            NtQuerySystemInformation(SystemProcessInformation, snapshot, size, &needed) >= 0)
            return snapshot;
        free(snapshot);
        if (needed <= size)
            return NULL;
    }
}

static bool wants_a_core(const SYSTEM_PROCESS_INFORMATION *process, const members *list) {
    enum { READY = 1, RUNNING = 2, STANDBY = 3, DEFERRED_READY = 7 };
    const SYSTEM_THREADS *threads = (const SYSTEM_THREADS *)(process + 1);
    for (DWORD member = 0; member < list->listed; member++)
        for (ULONG i = 0; list->ids[member] == (ULONG_PTR)process->UniqueProcessId &&
                          i < process->NumberOfThreads;
             i++) {
            const int state = (int)threads[i].State;
            if (state == READY || state == RUNNING || state == STANDBY || state == DEFERRED_READY)
                return true;
        }
    return false;
}

ty_activity ty_process_tree_activity(ty_process_tree *tree) {
    ty_process_tree_cpu_ms(tree);
    if (ty_now_ms() - tree->moved_at < STILL_MS)
        return TY_RUNNING;
    const members list = members_of(tree);
    char *snapshot = take_snapshot();
    bool is_running = false;
    for (const char *at = snapshot; at && !is_running;) {
        const SYSTEM_PROCESS_INFORMATION *process = (const SYSTEM_PROCESS_INFORMATION *)at;
        is_running = wants_a_core(process, &list);
        at = process->NextEntryOffset ? at + process->NextEntryOffset : NULL;
    }
    free(snapshot);
    return is_running ? TY_RUNNING : TY_ASLEEP;
}

/* Peeking would wait for as long as the program waits in a read of its own, so this can't be asked.
 * A program that has been sent what it waits for is awake, which ty_process_tree_activity shows. */
bool ty_pipe_is_empty(uv_file reader) {
    (void)reader;
    return true;
}

double ty_thread_cpu_ms(void) { return cpu_ms_of(GetCurrentThread()); }

void ty_thread_yield(void) { SwitchToThread(); }
