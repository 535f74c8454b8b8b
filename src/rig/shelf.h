/* The meshes and textures that have been loaded, so that none is loaded twice. */
#pragma once

#include "base/path.h"
#include "mesh/mesh.h"

typedef struct MkStock {
    uint64_t key;
    MkMesh *mesh; /* one of these two */
    MkTexture *texture;
    char *file; /* a mesh's, until its materials have been looked up; else NULL */
} MkStock;

/* Zero is an empty one. */
typedef struct MkShelf {
    MkBuffer stock;
    size_t texture_count, texture_bytes;
} MkShelf;

/* The same for any way to one file. `path` need not be a file's, and `part` may be NULL. */
uint64_t mk_shelf_key(const char *path, const char *part);

/* NULL if there is none. It lasts until more is added. */
MkStock *mk_shelf_find(const MkShelf *shelf, uint64_t key);

/* Takes it over, whatever the result. */
bool mk_shelf_add(MkShelf *shelf, MkStock stock, MkDiag *diag);
void mk_shelf_free(MkShelf *shelf);
