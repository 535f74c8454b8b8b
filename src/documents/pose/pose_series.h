/* Many poses: from a file of any kind that holds them, or from a folder of such files. */
#pragma once

#include "documents/pose/pose_file.h"

/* A source without a pose is an error. */
bool mk_poses_read(const MkPoseReader *reader, const char *path);
