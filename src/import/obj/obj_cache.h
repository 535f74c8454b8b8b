/* Stores what was parsed from a large OBJ file in the user's cache, and loads it again. A load
 * returns false, and leaves its results empty, if there is no sound copy. The arena gets the
 * names. */
#pragma once

#include "base/cache.h"
#include "import/obj/obj_mesh.h"

/* `object` is NULL for the whole file. */
MkCacheEntry mk_obj_mesh_entry(const char *path, const char *object);
void mk_obj_store_mesh(const MkCacheEntry *entry, const MkObjMesh *mesh,
                       const MkNameArray *libraries);
bool mk_obj_load_stored_mesh(const MkCacheEntry *entry, MkObjMesh *mesh, MkNameArray *libraries,
                             MkArena *arena);

MkCacheEntry mk_obj_outline_entry(const char *path);
void mk_obj_store_outline(const MkCacheEntry *entry, const MkObjOutline *outline);
bool mk_obj_load_stored_outline(const MkCacheEntry *entry, MkObjOutline *outline, MkArena *arena);
