/* Parses Wavefront MTL files. */
#pragma once

#include "mesh/material.h"

typedef struct MkMtlEntry {
    const char *name;
    MkMaterial material; /* its `finish` pointer is NULL */
    MkFinish finish;     /* its `texture` pointer is NULL */
    const char *map;     /* the texture's file, or NULL */
    int map_line;        /* the line that names the texture */
    bool has_d;          /* a `d` statement gave the opacity, so `Tr` is ignored */
} MkMtlEntry;

typedef MK_ARRAY(MkMtlEntry) MkMtlEntryArray;

/* Appends an entry for each material. The text is modified in place, and the entries point into it,
 * so it must outlive them. */
bool mk_mtl_parse(char *text, const char *path, MkMtlEntryArray *entries, MkDiag *diag);
