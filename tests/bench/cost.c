// bench_cost PROGRAM ARGUMENT...: runs it without its output, and prints its CPU time and memory.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int count, char **arguments) {
    if (count < 2) return 2;
    pid_t child = fork();
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout)) execv(arguments[1], arguments + 1);
        _exit(127);
    }
    int status = 1;
    struct rusage usage;
    waitpid(child, &status, 0);
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("seconds=%.6f kilobytes=%ld\n", seconds(usage.ru_utime) + seconds(usage.ru_stime),
           usage.ru_maxrss);
    return status != 0;
}
