/* A bar on stderr, if that is a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct MkBar {
    bool wanted;
    double started, last_drawn;
} MkBar;

MkBar mk_bar_start(bool quiet);

/* Its context is an MkBar. The cursor stays at the line's start, so a message writes over the bar.
 */
void mk_bar_update(void *bar, size_t done, size_t total);

void mk_bar_finish(const MkBar *bar);
