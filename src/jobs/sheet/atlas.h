/* Builds a sprite atlas in the JSON hash format of TexturePacker and Aseprite, with the keys that
 * PixiJS adds. */
#pragma once

#include "image/image.h"

#include <jansson.h>

/* A zeroed atlas is empty, and ready for use. */
typedef struct MkAtlas {
    json_t *frames, *animations, *tags;
} MkAtlas;

/* Adds a cell, given its row of the manifest and its rectangle in the sheet. Cells must be added in
 * order. */
void mk_atlas_add(MkAtlas *atlas, const json_t *row, MkRect place);

/* Returns a new document, or NULL if memory ran out here or while a cell was added. `image` is the
 * sheet's path, relative to the atlas's folder. */
json_t *mk_atlas_to_json(const MkAtlas *atlas, const char *image, MkSize size);

void mk_atlas_free(MkAtlas *atlas);
