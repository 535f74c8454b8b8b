/* Converts materials between the two ways of shading, and turns their maps back into files. */
#pragma once

#include "mesh/mesh.h"

/* Both clamp each component to between 0 and 1. */
vec3s mk_export_linear_color(vec3s shown);
vec3s mk_export_shown_color(vec3s linear);

/* These give a highlight about the same width in both ways of shading. */
float mk_roughness_of_highlight(const MkMaterial *material);
float mk_shininess_of_roughness(float roughness);

/* Returns the material's finish, or the plain one. A map that stops at the edge of the mesh's
 * texture coordinates when it is drawn is marked as clamped. */
MkFinish mk_export_finish(const MkMaterial *material, const MkMesh *mesh);

/* A picture is one map, with the alpha of another multiplied in, as glTF needs for an MTL file's
 * separate map of opacity. */
typedef struct MkExportPicture {
    const MkMap *map;  /* its texture is NULL if there is no picture */
    const MkMap *mask; /* may be NULL */
    /* This asks for the pixels as they are drawn, because the texture's file may have an alpha
     * channel that the material ignores. */
    bool is_encoded_anew;
} MkExportPicture;

/* Returns the picture that holds the finish's colour and opacity. */
MkExportPicture mk_color_picture(const MkFinish *finish);

uint64_t mk_export_picture_hash(MkExportPicture picture);
bool mk_export_picture_is_jpeg(MkExportPicture picture);

/* Appends the texture's own file where that will do, and otherwise a PNG. */
bool mk_export_picture_encode(MkExportPicture picture, MkBuffer *out, MkDiag *diag);
