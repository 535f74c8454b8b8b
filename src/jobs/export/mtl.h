/* Collects the materials of an OBJ file, and writes them and their pictures beside it. */
#pragma once

#include "base/hash_index.h"
#include "base/output.h"
#include "jobs/export/appearance.h"

typedef struct MkMtlWriter {
    MkPath folder;
    MkPhrase stem; /* what the names of the files start with */
    MkOutputs *outputs;
    MkDiag *diag;
    MkBuffer text;
    MkHashIndex materials, pictures;
} MkMtlWriter;

MkMtlWriter mk_mtl_writer(const char *obj_path, MkOutputs *outputs, MkDiag *diag);

/* Returns the number in the material's name, or 0 on failure. A material that is new has its
 * pictures added to the batch. */
size_t mk_mtl_add(MkMtlWriter *writer, const MkMaterial *material, const MkMesh *mesh);

/* Adds the MTL file itself to the batch. */
bool mk_mtl_write(MkMtlWriter *writer);
void mk_mtl_writer_free(MkMtlWriter *writer);
