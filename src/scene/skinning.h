/* Gives the parts that have skins or morph targets their posed meshes. */
#pragma once

#include "render/draw_list.h"
#include "rig/pose.h"

/* Holds the deformed meshes of one posed scene. A zeroed one holds nothing, and may be freed. */
typedef struct MkSkinning {
    MkMesh *meshes;
    MkVertex *vertices;
    size_t mesh_count, vertex_count;
    /* These are working memory for one part. */
    mat4s *bones;
    float *weights;
} MkSkinning;

bool mk_skinning_reserve(MkSkinning *skinning, MkDeformedSize size, MkDiag *diag);
void mk_skinning_free(MkSkinning *skinning);

/* Replaces the mesh and the matrix of a part's item. `world` holds the matrices of the rig's nodes.
 */
void mk_skinning_deform(MkSkinning *skinning, const MkRig *rig, const MkPart *part,
                        const MkPose *pose, const mat4s *world, MkDrawItem *item);
