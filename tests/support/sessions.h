/* Sessions without GL, in an 800x600 window. A pick at x finds part number x / 10. */
#pragma once

#include "support.h"

#include "session/event.h"

MkSession *start_session(MkShot *shot, MkCamera camera);

/* Plays lines of a log, with semicolons between them, and fails on a false expectation. */
void play(MkSession *session, const char *lines);
