/* Follows the URIs of buffers and images. A URI holds its data or names a file; none is ever
 * fetched. */
#pragma once

#include "import/gltf/document.h"

/* `uri` must be text in each of these. */

bool mk_gltf_uri_has_data(const MkValue *uri);

/* Appends the data to the buffer. */
bool mk_gltf_decode_uri(const MkValue *uri, MkBuffer *data);

/* Reports every result as an error, except MK_FILE_FOUND and MK_FILE_MISSING. In the latter case
 * `path` is the name that was sought. */
MkSearchResult mk_gltf_find_file(const MkGltf *gltf, const MkValue *uri, MkPath *path);
