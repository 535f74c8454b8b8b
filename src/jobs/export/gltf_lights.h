/* Writes lights and cameras as glTF's. Each function returns the index of what it adds. */
#pragma once

#include "jobs/export/gltf_document.h"
#include "rig/blueprint.h"

uint32_t mk_gltf_add_camera(MkGltfDocument *document, const MkModelCamera *camera);
uint32_t mk_gltf_add_light(MkGltfDocument *document, const MkModelLight *light);

/* A script's lamp does not fade with the square of the distance, as glTF's does, so the two can be
 * equally bright at only one distance. That is half its range, or else `distance`. */
uint32_t mk_gltf_add_script_light(MkGltfDocument *document, const MkTrait *trait, float distance);
