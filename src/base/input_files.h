/* The files that a run has read, so that none of them is written over. */
#pragma once

#include "base/buffer.h"

#include <sys/stat.h>

/* Unlike a path, this is the same for every link to a file. */
typedef struct MkFileIdentity {
    dev_t device;
    ino_t inode;
} MkFileIdentity;

/* Zero is an empty ledger. */
struct MkInputFiles {
    MK_ARRAY(MkFileIdentity) identities;
};

/* A NULL ledger notes nothing and holds nothing. */
void mk_input_files_add(MkInputFiles *inputs, const struct stat *file);
bool mk_input_files_contain(const MkInputFiles *inputs, const struct stat *file);

void mk_input_files_free(MkInputFiles *inputs);
