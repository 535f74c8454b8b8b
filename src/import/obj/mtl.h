/* Wavefront MTL files. */
#pragma once

#include "mesh/material.h"

typedef struct MkMtlEntry {
    const char *name;
    MkMaterial material; /* without its finish */
    MkFinish finish;     /* without its texture */
    const char *map;     /* the texture's file, or NULL */
    int map_line;
    bool has_d;
} MkMtlEntry;

typedef MK_ARRAY(MkMtlEntry) MkMtlEntryArray;

/* Appends an entry for each material. They point into the text, which is cut up. */
bool mk_mtl_parse(char *text, const char *path, MkMtlEntryArray *entries, MkDiag *diag);
