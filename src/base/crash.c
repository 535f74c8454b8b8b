#include "base/crash.h"

#include "base/memory.h"

#include <signal.h>

void mk_catch_crashes(void (*handler)(int)) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
    for (size_t i = 0; i < MK_COUNT(crashes); i++) {
        struct sigaction present;
        if (sigaction(crashes[i], NULL, &present) == 0 && !(present.sa_flags & SA_SIGINFO))
            sigaction(crashes[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

void mk_stop_catching_crashes(void) {
    mk_catch_crashes(SIG_DFL);
}
