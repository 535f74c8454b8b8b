/* Usage: stopwatch FILE COMMAND...
 *
 * Runs the command, and appends to the file its nanoseconds and the peak KiB of its largest
 * process. Starting date(1) and time(1) would add a fifth to the time of one picture. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
    if (argc < 3)
        return 2;
    const long long start = nanoseconds();
    const pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child)
        return 1;
    const long long elapsed = nanoseconds() - start;
    FILE *file = fopen(argv[1], "a");
    if (!file)
        return 1;
    fprintf(file, "%lld %ld\n", elapsed, usage.ru_maxrss);
    return fclose(file) != 0 || status != 0;
}
