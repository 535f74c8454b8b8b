/* The `camera` object. */
#pragma once

#include "documents/json/document.h"
#include "render/camera.h"

/* The keys of a pose, which is the document that may hold a camera; then NULL. */
extern const char *const mk_pose_keys[];

bool mk_camera_read(const MkValue *value, MkCameraRequest *request);

/* A document that is a camera object, or that holds one. */
bool mk_camera_read_document(const MkValue *document, MkCameraRequest *request);

json_t *mk_camera_to_json(const MkCamera *camera);
