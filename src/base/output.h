/* Files are written whole or not at all. "-" is stdout. */
#pragma once

#include "base/buffer.h"
#include "base/path.h"

/* Files that are written beside their destinations and then moved into place together, so that a
 * run which fails part of the way leaves the earlier files as they were. Zero is an empty batch. */
typedef struct MkOutputs {
    MK_ARRAY(struct MkStagedOutput) staged;
} MkOutputs;

/* Makes missing folders. Refuses a file that the run has read or that the batch already holds. */
bool mk_outputs_add(MkOutputs *outputs, const char *path, const MkBuffer *content, MkDiag *diag);

/* Adds more to the file that was added last, for one that is too long to hold in memory. */
bool mk_outputs_append(MkOutputs *outputs, MkBytes more, MkDiag *diag);

/* The descriptor of the file that was added last, for another program to write to; or -1 if that is
 * a stream. */
int mk_outputs_last_file(const MkOutputs *outputs);

/* Moves the files into place if `commit` is set and the run may go on; else removes them. Empties
 * the batch, and returns whether they are in place. */
bool mk_outputs_finish(MkOutputs *outputs, bool commit, MkDiag *diag);

/* A batch of one. */
bool mk_output_write(const char *path, const MkBuffer *content, MkDiag *diag);

/* write() until all is written. Leaves errno set on failure. */
bool mk_write_all(int file, const void *bytes, size_t size);

/* Makes it and those above it, if they are missing. Leaves errno set on failure. */
bool mk_make_folders(MkPath folder, mode_t mode);
