/* Linked into every C and C++ solution on Unix; it runs before any of the student's code.
 * As a host (see process/host.rs), it forks for each run, and the child goes on to main. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

/* The sanitizer guards only what follows a global. This file is linked first, so the guards after
 * these two lie before the student's own. */
__attribute__((used)) static char before_zeroed[1024], before_filled[1024] = {1};

/* readv and writev, because students call their own functions read and write. */
static void serve(void) {
    for (;;) {
        unsigned char length;
        char text[256];
        struct iovec part = {&length, 1};
        int keyboard[2], status;
        if (readv(0, &part, 1) != 1 || pipe(keyboard) != 0) _exit(1);
        part.iov_base = text;
        part.iov_len = length;
        if (readv(0, &part, 1) != length || writev(keyboard[1], &part, 1) != length) _exit(1);
        close(keyboard[1]);

        pid_t child = fork();
        if (child == 0) dup2(keyboard[0], 0);
        close(keyboard[0]);
        if (child == 0) return;
        if (child < 0 || waitpid(child, &status, 0) != child) _exit(1);
        /* The run left a process behind, which only the grader can end. */
        if (waitpid(-1, NULL, WNOHANG) != -1) _exit(1);

        status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
        part.iov_len = snprintf(text, sizeof text, "%cscacco %d\n", 0, status);
        if (writev(1, &part, 1) < 0) _exit(1);
    }
}

__attribute__((constructor(101))) static void before_main(void) {
    /* As on a terminal: a crash does not take back the lines already printed. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (getenv("SCACCO_HOST")) serve();
}
