/* A digest is a checksum of everything that decides a plan's frames and its manifest.
 *
 * It is not taken over options or files, but over what they turn into: the MkFrame of each cell,
 * which is all that a back end sees, and the poses and names that the manifest gives. So a new
 * option or format is covered without a change here, and an edit that changes no frame keeps the
 * digest. A new member in one of the frame's structs stops digest.c from compiling until it is
 * added there.
 *
 * The renderer is left out on purpose, because shards run on different machines. */
#pragma once

#include "jobs/sheet/plan.h"

/* A zeroed digest is ready for use. */
typedef struct MkDigest {
    uint64_t checksum;
    /* Small values are gathered here, because the checksum is much faster on long blocks. */
    unsigned char block[4096];
    size_t used;
} MkDigest;

/* Adds the figure's posed scene. */
void mk_digest_add_pose(MkDigest *digest, const MkFigure *figure, const MkPoseTag *tag);

/* Adds what all of a figure's poses share. It must have its cameras, unless it is broken. */
void mk_digest_add_figure(MkDigest *digest, const MkFigure *figure);

/* Adds what all the figures share, and returns the result. */
uint64_t mk_digest_finish(MkDigest *digest, const MkPlan *plan);
