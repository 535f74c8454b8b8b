/* The signals that mean a crash. */
#pragma once

/* Leaves alone those that a sanitizer has taken. The handler may only write and _exit. */
void mk_catch_crashes(void (*handler)(int));

/* For a child, whose crash is its parent's to report. */
void mk_stop_catching_crashes(void);
