/* Finds and reads the manifests in a folder of frames. */
#pragma once

#include "documents/json/json_lines.h"
#include "jobs/sheet/identity.h"
#include "pipeline/settings.h"

/* A manifest that is being read. It must not be moved, because its members point to each other. */
typedef struct MkManifestReader {
    MkPath path;
    MkStream stream;
    MkJsonLines lines;
    MkValue row; /* the current row; absent at the end of the file */
} MkManifestReader;

/* Close the reader whether or not this succeeds. */
bool mk_manifest_open(MkManifestReader *reader, const char *folder, MkShard shard, MkDiag *diag);
bool mk_manifest_next(MkManifestReader *reader, MkDiag *diag);
void mk_manifest_close(MkManifestReader *reader);

typedef struct MkManifestEntry {
    MkShard shard;
    /* This is from the first row. It is empty if there is none, as when a shard had no cells. */
    MkIdentity identity;
} MkManifestEntry;

typedef MK_ARRAY(MkManifestEntry) MkManifestEntries;

/* Appends the folder's manifests in order: manifest.jsonl, and then the shards of each split. They
 * do not count as inputs of the run. */
bool mk_list_manifests(const char *folder, MkManifestEntries *entries, MkDiag *diag);
