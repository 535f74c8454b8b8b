/* Computes the fingerprint of release 0.1.0, by which its folders of frames are recognised.
 *
 * This is frozen: it must go on giving the same numbers, so it gains nothing when the program gains
 * a feature. It misses some changes, which the digest covers (see digest.h). */
#pragma once

#include "jobs/sheet/plan.h"

/* Each function returns `hash` with more mixed in. */

/* Adds the figure's posed scene. A figure's hash starts from 0, and takes each pose in order. */
uint64_t mk_fingerprint_v1_pose(uint64_t hash, const MkFigure *figure, const MkPoseTag *tag);

/* The plan's hash starts from this, and takes each figure in order, once it has its cameras. */
uint64_t mk_fingerprint_v1_settings(const MkPlan *plan);
uint64_t mk_fingerprint_v1_figure(uint64_t hash, const MkFigure *figure, uint64_t poses_hash);
