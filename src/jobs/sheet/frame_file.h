/* Checks a frame that an earlier run wrote, which a crash or a bad copy may have damaged. */
#pragma once

#include "base/buffer.h"
#include "render/style.h"

/* Reads the file into an empty buffer, and returns whether it is a whole picture of this size. It
 * does not decode the pixels, and reports nothing, because the cure is to draw the frame again. */
bool mk_frame_file_read(const char *path, MkPass pass, MkSize size, MkBuffer *content);
