/* Parses Wavefront MTL files. */
#pragma once

#include "mesh/material.h"

/* What a map statement says beyond the MkMap itself. */
typedef struct MkMtlMapFile {
    const char *name;         /* NULL if there is no such statement; a comment may follow */
    MkTextureChannel channel; /* MK_TEXTURE_ALL unless the map is a mask */
    int line;
} MkMtlMapFile;

typedef struct MkMtlEntry {
    const char *name;    /* a comment may follow */
    int line;            /* of its `newmtl` */
    MkMaterial material; /* its `finish` pointer is NULL */
    MkFinish finish;     /* its maps have no textures */
    MkMtlMapFile map_files[MK_MAP_COUNT];
} MkMtlEntry;

typedef MK_ARRAY(MkMtlEntry) MkMtlEntryArray;

/* Returns the keyword of the statement that gives the map, such as "map_Kd". */
const char *mk_mtl_map_keyword(MkMapRole role);

/* Appends an entry for each material. One note names the statements and options that are not
 * applied, and damaged lines share one warning. The text is modified in place, and the entries
 * point into it, so it must outlive them. */
bool mk_mtl_parse(char *text, const char *path, MkMtlEntryArray *entries, MkDiag *diag);
