/* Linked into every C and C++ solution on Windows, around main, exit and system.
 * There is no fork, so as a host (see process/host.rs) it gives each run a new thread, and puts
 * the program's global variables back as they were. A crash ends the host. */
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#ifdef __cplusplus
#include <iostream>
extern "C" {
#endif

enum { MOST_SECTIONS = 16, LARGEST_SECTION = 8 << 20 };

int __real_main(int count, char **words, char **environment);
void __real_exit(int status);
int __real_system(const char *line);

static struct { int count, is_hosted; char **words, **environment; } given;

void __wrap_exit(int status) {
    if (given.is_hosted) ExitThread((DWORD)status);
    __real_exit(status);
}

/* These would start a shell for every board, to no effect. */
int __wrap_system(const char *line) {
    static const char *const idle[] = {"pause", "cls", "color ", "chcp ", "title "};
    size_t at;
    for (at = 0; line && at < sizeof idle / sizeof *idle; at++) {
        if (_strnicmp(line, idle[at], strlen(idle[at])) == 0 && !strchr(line, '&')) return 0;
    }
    return __real_system(line);
}

static DWORD WINAPI run(void *unused) {
    (void)unused;
    return (DWORD)__real_main(given.count, given.words, given.environment);
}

static void serve(void) {
    char *image = (char *)GetModuleHandleA(NULL), *saved[MOST_SECTIONS] = {0};
    IMAGE_NT_HEADERS *headers = (IMAGE_NT_HEADERS *)(image + ((IMAGE_DOS_HEADER *)image)->e_lfanew);
    IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
    int orders = _dup(0), reports = _dup(1), at;
    _setmode(orders, _O_BINARY);
    _setmode(reports, _O_BINARY);
    for (at = 0; at < headers->FileHeader.NumberOfSections; at++) {
        DWORD size = sections[at].Misc.VirtualSize;
        if (!(sections[at].Characteristics & IMAGE_SCN_MEM_WRITE)) continue;
        if (at >= MOST_SECTIONS || size > LARGEST_SECTION || !(saved[at] = (char *)malloc(size))) return;
        memcpy(saved[at], image + sections[at].VirtualAddress, size);
    }
    for (;;) {
        unsigned char length;
        char text[256];
        int keyboard[2];
        DWORD status;
        HANDLE thread;
        if (_read(orders, &length, 1) != 1 || _pipe(keyboard, sizeof text, _O_BINARY) != 0) return;
        if (_read(orders, text, length) != length || _write(keyboard[1], text, length) != length) return;
        _close(keyboard[1]);
        _dup2(keyboard[0], 0);
        _close(keyboard[0]);
        _setmode(0, _O_TEXT);

        thread = CreateThread(NULL, 0, run, NULL, 0, NULL);
        /* What a run that never ends has printed must be seen too. */
        while (WaitForSingleObject(thread, 20) == WAIT_TIMEOUT) fflush(stdout);
        if (!GetExitCodeThread(thread, &status)) return;
        CloseHandle(thread);
#ifdef __cplusplus
        std::cout.flush();
        std::cin.clear();
#endif
        fflush(stdout);
        _fcloseall();
        while (getchar() != EOF) {}
        clearerr(stdin);
        for (at = 0; at < MOST_SECTIONS; at++) {
            /* Imports are writable only until the program has been loaded. */
            char *place = saved[at] ? image + sections[at].VirtualAddress : NULL;
            if (place && memcmp(place, saved[at], sections[at].Misc.VirtualSize) != 0) {
                memcpy(place, saved[at], sections[at].Misc.VirtualSize);
            }
        }
        _write(reports, text, (unsigned)sprintf(text, "%cscacco %d\n", 0, (int)(status & 255)));
    }
}

/* The older C library of Windows ends an aborted program with 3, as if by choice. */
static void end_as_a_fault(int signal_number) {
    (void)signal_number;
    _exit((int)0xC0000409);
}

/* Anything but a fault is an exception of C++, whose library must go on to report it. */
static LONG WINAPI end_without_a_report(EXCEPTION_POINTERS *raised) {
    int is_fault = raised->ExceptionRecord->ExceptionCode >> 24 != 0x20;
    return is_fault ? EXCEPTION_EXECUTE_HANDLER : EXCEPTION_CONTINUE_EXECUTION;
}

int __wrap_main(int count, char **words, char **environment) {
    given.is_hosted = getenv("SCACCO_HOST") != NULL;
    /* A crash must not take back what was printed. After one in a host, a fresh run is made. */
    setvbuf(stdout, NULL, given.is_hosted ? _IOFBF : _IONBF, 4096);
    setvbuf(stderr, NULL, _IONBF, 0);
    signal(SIGABRT, end_as_a_fault);
    SetUnhandledExceptionFilter(end_without_a_report);
    if (!given.is_hosted) return __real_main(count, words, environment);
    given.count = count, given.words = words, given.environment = environment;
    serve();
    _exit(1);
}

#ifdef __cplusplus
}
#endif
