/* Writes parts' meshes as glTF's. Parts that look alike share one, and the rest share vertices. */
#pragma once

#include "jobs/export/gltf_document.h"
#include "scene/posed_scene.h"

/* Finds or adds a part's mesh, as it is before any deformation. `pose` gives its morph weights. */
bool mk_gltf_add_mesh(MkGltfDocument *document, const MkPosedActor *actor, uint32_t part,
                      const MkPose *pose, uint32_t *index);
