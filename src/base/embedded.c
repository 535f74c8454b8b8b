#include "base/embedded.h"

#include <string.h>

const MkEmbedded *mk_embedded_find(const char *folder, const char *name) {
    for (const MkEmbedded *file = mk_embedded_files; file->name; file++)
        if ((!folder || strcmp(file->folder, folder) == 0) && strcasecmp(file->name, name) == 0)
            return file;
    return NULL;
}
