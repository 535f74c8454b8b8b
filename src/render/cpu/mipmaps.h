/* Keeps the smaller copies of each texture, which are made when it is first drawn. */
#pragma once

#include "base/hash_index.h"
#include "image/texture.h"

#include <pthread.h>

enum { MK_MAX_MIP_LEVELS = 16 };

/* Each level has half the width and height of the one before, rounded down but at least 1. */
typedef struct MkMipChain {
    const uint32_t *levels[MK_MAX_MIP_LEVELS];
    int count;
    MkSize size; /* of the first level, which is the texture's own image */
} MkMipChain;

/* Set `lock` to PTHREAD_MUTEX_INITIALIZER, and zero the rest. */
typedef struct MkMipmaps {
    pthread_mutex_t lock;
    MK_ARRAY(uint32_t *) copies; /* each holds all the smaller levels of one texture */
    /* They are found by the texture's content, because a later texture may reuse an address. */
    MkHashIndex by_hash;
    size_t texel_count;
} MkMipmaps;

/* Any thread may call this. It returns false if memory runs out. */
bool mk_mipmaps_find(MkMipmaps *mipmaps, const MkTexture *texture, MkMipChain *chain);

/* Forgets everything if it has so much that most must belong to earlier puppets. Call it between
 * pictures. */
void mk_mipmaps_trim(MkMipmaps *mipmaps);
void mk_mipmaps_free(MkMipmaps *mipmaps);
