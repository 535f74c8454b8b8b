/* Tracks the files that a run has read, so that no output overwrites one of them. */
#pragma once

#include "base/array.h"

#include <sys/stat.h>

/* Unlike a path, this is the same for every link to a file. */
typedef struct MkFileIdentity {
    dev_t device;
    ino_t inode;
} MkFileIdentity;

/* A zeroed set is empty. */
struct MkInputFiles {
    MK_ARRAY(MkFileIdentity) identities; /* may hold a file more than once */
    void *index;                         /* a tsearch tree, which is filled only when searched */
    size_t indexed;                      /* how many of the identities it covers */
};

/* `inputs` may be NULL, in which case nothing is added and nothing is found. */
void mk_input_files_add(MkInputFiles *inputs, const struct stat *file);
bool mk_input_files_contain(MkInputFiles *inputs, const struct stat *file);

void mk_input_files_free(MkInputFiles *inputs);
