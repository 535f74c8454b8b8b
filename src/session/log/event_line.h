/* Reads and writes an event as a line of a log. */
#pragma once

#include "session/event.h"
#include "session/log/log_words.h"

/* Reads what follows the line's first word. The event points into the line and the arena. */
bool mk_event_read(const char *first_word, MkLogLine *line, const MkRig *rig, MkArena *arena,
                   MkEvent *event);

/* Reads a width and a height, such as the numbers in "size 1024 768". */
MkSize mk_line_size(MkLogLine *line);

/* Appends the event's line, without a newline. */
void mk_event_write(const MkEvent *event, const MkRig *rig, MkBuffer *out);
