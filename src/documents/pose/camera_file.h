/* Reads and writes the `camera` object of a document. */
#pragma once

#include "documents/json/document.h"
#include "render/camera.h"

/* Lists the keys of a pose document, and ends with NULL. It is here because a camera may be read
 * from such a document. */
extern const char *const mk_pose_keys[];

bool mk_camera_read(const MkValue *value, MkCameraRequest *request);

/* Tells of a value that the camera's projection leaves unused. A clip's keys share one projection,
 * so this is not part of reading each. */
void mk_camera_note_unused(const MkValue *value, const MkCameraRequest *request);

/* Reads a document that is a camera object, or that has one as its "camera". */
bool mk_camera_read_document(const MkValue *document, MkCameraRequest *request);

json_t *mk_camera_to_json(const MkCamera *camera);
