#include "render/cpu/mipmaps.h"

#include "base/limits.h"

_Static_assert(MK_MAX_TEXTURE_SIDE < 1 << MK_MAX_MIP_LEVELS, "a chain must reach a single texel");

static MkSize halved(MkSize size) {
    return (MkSize){size.width > 1 ? size.width / 2 : 1, size.height > 1 ? size.height / 2 : 1};
}

static size_t area_of(MkSize size) {
    return (size_t)size.width * (size_t)size.height;
}

/* Averages two channels at a time, each in 16 bits. */
static uint32_t mean_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t alternate = 0x00FF00FF;
    const uint32_t even = (a & alternate) + (b & alternate) + (c & alternate) + (d & alternate);
    const uint32_t odd =
        (a >> 8 & alternate) + (b >> 8 & alternate) + (c >> 8 & alternate) + (d >> 8 & alternate);
    return ((even + 0x20002) >> 2 & alternate) | ((odd + 0x20002) << 6 & ~alternate);
}

/* Returns the first of the two texels that make a smaller one. An odd side leaves out the middle
 * texel, so that the picture does not shift. */
static int first_source(int place, int side) {
    return 2 * place + (side % 2 == 1 && 4 * place + 2 > side && side > 1);
}

static void halve(const uint32_t *from, MkSize size, uint32_t *to) {
    const MkSize half = halved(size);
    const int right = size.width > 1;
    for (int y = 0; y < half.height; y++) {
        const uint32_t *upper = from + (size_t)first_source(y, size.height) * (size_t)size.width;
        const uint32_t *lower = upper + (size.height > 1 ? size.width : 0);
        for (int x = 0; x < half.width; x++) {
            const int left = first_source(x, size.width);
            *to++ = mean_of(upper[left], upper[left + right], lower[left], lower[left + right]);
        }
    }
}

static uint32_t *make_copies(MkMipmaps *mipmaps, const MkTexture *texture,
                             const MkMipChain *chain) {
    size_t count = 1;
    for (MkSize size = chain->size; area_of(size) > 1; size = halved(size))
        count += area_of(halved(size));
    uint32_t *copies = calloc(count, sizeof *copies);
    if (!copies || !mk_array_reserve(&mipmaps->copies, 1) ||
        !mk_hash_index_add(&mipmaps->by_hash, texture->hash, mipmaps->copies.count)) {
        free(copies);
        return NULL;
    }
    mipmaps->copies.items[mipmaps->copies.count++] = copies;
    mipmaps->texel_count += count;
    const uint32_t *from = chain->levels[0];
    uint32_t *to = copies;
    for (MkSize size = chain->size; area_of(size) > 1;
         size = halved(size), from = to, to += area_of(size))
        halve(from, size, to);
    return copies;
}

bool mk_mipmaps_find(MkMipmaps *mipmaps, const MkTexture *texture, MkMipChain *chain) {
    const MkImage *image = &texture->image;
    *chain = (MkMipChain){{(const void *)image->pixels}, 1, {image->width, image->height}};
    size_t known = 0;
    pthread_mutex_lock(&mipmaps->lock);
    const uint32_t *next = mk_hash_index_find(&mipmaps->by_hash, texture->hash, &known)
                               ? mipmaps->copies.items[known]
                               : make_copies(mipmaps, texture, chain);
    pthread_mutex_unlock(&mipmaps->lock);
    for (MkSize size = chain->size; next && area_of(size) > 1;
         size = halved(size), next += area_of(size))
        chain->levels[chain->count++] = next;
    return next != NULL;
}

void mk_mipmaps_trim(MkMipmaps *mipmaps) {
    if (mipmaps->copies.count > MK_MAX_TEXTURES ||
        mipmaps->texel_count * sizeof(uint32_t) > MK_MAX_TEXTURE_BYTES / 2)
        mk_mipmaps_free(mipmaps);
}

void mk_mipmaps_free(MkMipmaps *mipmaps) {
    for (size_t i = 0; i < mipmaps->copies.count; i++)
        free(mipmaps->copies.items[i]);
    mk_array_free(&mipmaps->copies);
    mk_hash_index_free(&mipmaps->by_hash);
    mipmaps->texel_count = 0;
}
