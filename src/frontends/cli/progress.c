#include "frontends/cli/progress.h"

#include "base/child.h"

#include <stdio.h>
#include <unistd.h>

#define CLEAR_LINE "\033[K"

enum { WIDTH = 24 };
static const double SECONDS_BETWEEN_DRAWS = 0.1;

MkProgressBar mk_progress_bar_start(bool quiet) {
    return (MkProgressBar){.wanted = !quiet && isatty(STDERR_FILENO), .started = mk_clock_now()};
}

void mk_progress_bar_update(void *bar, size_t done, size_t total) {
    MkProgressBar *self = bar;
    const double now = self->wanted ? mk_clock_now() : 0;
    if (!self->wanted || now - self->last_drawn < SECONDS_BETWEEN_DRAWS)
        return;
    self->last_drawn = now;
    const double rate = (double)done / (now - self->started);
    const long left = (long)((double)(total - done) / rate);
    fprintf(stderr, "[%-*.*s] %zu/%zu  %.0f/s  %ld:%02ld left" CLEAR_LINE "\r", WIDTH,
            (int)(done * WIDTH / total), "########################", done, total, rate, left / 60,
            left % 60);
}

void mk_progress_bar_finish(const MkProgressBar *bar) {
    if (bar->wanted)
        fputs(CLEAR_LINE, stderr);
}
