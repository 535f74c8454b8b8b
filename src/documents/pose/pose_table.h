/* Reads a CSV file that has one pose in each row. */
#pragma once

#include "base/text_reader.h"
#include "documents/pose/pose_file.h"

/* Uses `pose` as working memory, and adds the number of poses to `count`. */
bool mk_pose_table_read(const MkPoseReader *reader, MkStream *stream, MkPose *pose, size_t *count);
