/* The process's heap, set up for a software renderer. */
#pragma once

/* Call once, early. */
void mk_heap_tune(void);

/* Call just before GL starts, which touches some 30 MiB for the first time. */
void mk_heap_prefer_huge_pages(void);
