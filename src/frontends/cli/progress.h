/* Draws a progress bar on stderr, if that is a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct MkProgressBar {
    bool wanted;
    double started, last_drawn;
} MkProgressBar;

MkProgressBar mk_progress_bar_start(bool quiet);

/* This is a progress callback, and `bar` is an MkProgressBar. The cursor stays at the start of the
 * line, so that a message overwrites the bar. */
void mk_progress_bar_update(void *bar, size_t done, size_t total);

void mk_progress_bar_finish(const MkProgressBar *bar);
