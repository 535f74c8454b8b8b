/* The one reader of input: from disk, from stdin ("-") or from the built-in examples ("@name"). */
#pragma once

#include "base/buffer.h"
#include "base/path.h"

/* A file that tools/embed has compiled into the program. */
typedef struct MkEmbedded {
    const char *name;   /* without folder or extension */
    const char *folder; /* the last folder of its path */
    const char *data;   /* followed by a NUL */
    size_t size;
} MkEmbedded;

/* Ends with an entry whose name is NULL. */
extern const MkEmbedded mk_embedded_files[];

/* In any letter case, and in any folder if that is NULL. Returns NULL if there is none. */
const MkEmbedded *mk_embedded_find(const char *folder, const char *name);

typedef enum MkSourceKind {
    MK_SOURCE_PUPPET,
    MK_SOURCE_MODULE,
    MK_SOURCE_MESH,
    MK_SOURCE_POSE,
    MK_SOURCE_CAMERA,
    MK_SOURCE_LOG,
    MK_SOURCE_CLIP,
    MK_SOURCE_SCHEDULE,
    MK_SOURCE_SUITE,
    MK_SOURCE_MANIFEST,
    MK_SOURCE_MATERIALS,

    MK_SOURCE_PICTURE,
    MK_SOURCE_CACHE,
} MkSourceKind;

/* Fills an empty buffer with the file's bytes. The caller frees the buffer whatever the result. */
bool mk_source_read(const char *path, MkSourceKind kind, MkBuffer *content, MkDiag *diag);

/* A file or stdin, for the caller to read and close; or -1. */
int mk_source_open(const char *path, MkSourceKind kind, MkDiag *diag);

/* Whether that file is one that "@name" can mean. */
bool mk_source_has_example(MkSourceKind kind, const MkEmbedded *file);

/* False for stdin and for examples. */
bool mk_source_is_on_disk(const char *path);

/* A name found in a file that lies in `folder`. Examples and stdin keep their meaning. */
MkPath mk_source_resolve(const char *folder, const char *name);

/* "wave" for both "poses/wave.json" and "@wave". */
MkPath mk_source_stem(const char *path);
