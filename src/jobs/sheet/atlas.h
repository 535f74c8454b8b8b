/* A sprite atlas in the JSON hash format of TexturePacker and Aseprite, with what PixiJS adds. */
#pragma once

#include "image/image.h"

#include <jansson.h>

/* Zero is an empty one. */
typedef struct MkAtlas {
    json_t *frames, *animations, *tags;
} MkAtlas;

/* `row` is the cell's row of the manifest. Cells must come in order. */
void mk_atlas_add(MkAtlas *atlas, const json_t *row, MkRect place);

/* `image` is the sheet's path as seen from the atlas. NULL if memory ran out at any time. */
json_t *mk_atlas_to_json(const MkAtlas *atlas, const char *image, MkSize size);

void mk_atlas_free(MkAtlas *atlas);
