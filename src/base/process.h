/* Sets the process up for a software renderer: its heap, and what happens if it crashes. */
#pragma once

#include <stdbool.h>

/* Call once, early. */
void mk_heap_tune(void);

/* Call just before GL starts, which touches some 30 MiB for the first time. */
void mk_heap_prefer_huge_pages(void);

/* Leaves alone those that a sanitizer has taken. The handler may only write and _exit. */
void mk_catch_crashes(void (*handler)(int));

/* For a child, whose crash is its parent's to report. */
void mk_stop_catching_crashes(void);

/* Whether ulimit -v leaves too little room for a driver and its threads. */
bool mk_process_is_short_of_address_space(void);
