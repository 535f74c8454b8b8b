/* A CSV file with one pose to a row. */
#pragma once

#include "base/text_reader.h"
#include "documents/pose/pose_file.h"

/* `pose` is room to work in. Adds the number of poses to `count`. */
bool mk_pose_table_read(const MkPoseReader *reader, MkStream *stream, MkPose *pose, size_t *count);
