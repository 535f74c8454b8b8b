/* Writes one actor's tree as glTF nodes, with their meshes, skins, lights and cameras. */
#pragma once

#include "jobs/export/gltf_document.h"
#include "jobs/export/node_tree.h"
#include "scene/posed_scene.h"

/* The nodes keep their order, and follow those already in the document. The tree may gain some at
 * its end. `pose` is the one that the actor stands in. */
bool mk_gltf_add_nodes(MkGltfDocument *document, MkNodeTree *tree, const MkPosedActor *actor,
                       const MkPose *pose);
