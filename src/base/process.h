/* Sets the process up for a software renderer: its heap, and what happens if it crashes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Tunes malloc for Mesa's large allocations. Call it once, early. */
void mk_heap_tune(void);

/* Call this before work that touches many MiB for the first time, as loading a puppet and starting
 * GL do. */
void mk_heap_prefer_huge_pages(void);

/* Has the kernel supply about that many bytes of those pages now, and not when they are first
 * touched. */
void mk_heap_prefault(size_t size);

/* Installs a handler for the crash signals, except those that a sanitizer already handles. The
 * handler may call only functions that are safe in one. */
void mk_catch_crashes(void (*handler)(int));

/* Restores the default handlers. A child process calls this, because its parent reports the
 * crash. */
void mk_stop_catching_crashes(void);

/* Returns whether ulimit -v leaves too little room for a driver and its threads. */
bool mk_process_is_short_of_address_space(void);
