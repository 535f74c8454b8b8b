#include "image/palette.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BITS = 6, BIN_COUNT = 1 << 3 * BITS };

/* Colours that agree in their high bits. */
typedef struct Bin {
    double weight, mean[3];
    uint32_t number;
} Bin;

/* Some neighbouring bins, which one colour will stand for. */
typedef struct Group {
    Bin *bins;
    size_t count;
    double mean[3];
    int widest;   /* channel */
    double error; /* along it */
} Group;

static uint32_t bin_of(const uint8_t *pixel) {
    return (uint32_t)(pixel[0] >> (8 - BITS) << 2 * BITS | pixel[1] >> (8 - BITS) << BITS |
                      pixel[2] >> (8 - BITS));
}

static Group group_of(Bin *bins, size_t count) {
    Group group = {.bins = bins, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        double sums[3] = {0};
        for (const Bin *bin = bins; bin < bins + count; bin++) {
            sums[0] += bin->weight;
            sums[1] += bin->weight * bin->mean[channel];
            sums[2] += bin->weight * bin->mean[channel] * bin->mean[channel];
        }
        group.mean[channel] = sums[1] / sums[0];
        const double error = count > 1 ? sums[2] - sums[1] * group.mean[channel] : 0;
        group.widest = error > group.error ? channel : group.widest;
        group.error = error > group.error ? error : group.error;
    }
    return group;
}

/* At its mean. Returns the upper half. */
static Group split(Group *group) {
    size_t lower = 0;
    for (size_t i = 0; i < group->count; i++) {
        const Bin bin = group->bins[i];
        if (bin.mean[group->widest] < group->mean[group->widest]) {
            group->bins[i] = group->bins[lower];
            group->bins[lower++] = bin;
        }
    }
    lower = lower == 0 || lower == group->count ? 1 : lower;
    const Group upper = group_of(group->bins + lower, group->count - lower);
    *group = group_of(group->bins, lower);
    return upper;
}

/* `places` gets each bin's place in the list, plus one. Returns how many there are. */
static size_t gather(const MkImage *image, const uint8_t *indices, uint32_t *places, Bin *bins) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (indices[i] == MK_CLEAR_INDEX)
            continue;
        const uint8_t *pixel = image->pixels + i * mk_image_pixel_bytes(image);
        const uint32_t number = bin_of(pixel);
        if (!places[number]) {
            bins[count] = (Bin){.number = number};
            places[number] = (uint32_t)++count;
        }
        Bin *bin = &bins[places[number] - 1];
        bin->weight++;
        for (int channel = 0; channel < 3; channel++)
            bin->mean[channel] += (pixel[channel] - bin->mean[channel]) / bin->weight;
    }
    return count;
}

static size_t divide(Group *groups, Bin *bins, size_t bin_count) {
    size_t count = 0;
    if (bin_count > 0)
        groups[count++] = group_of(bins, bin_count);
    while (count > 0 && count < MK_CLEAR_INDEX) {
        Group *worst = groups;
        for (size_t i = 1; i < count; i++)
            worst = groups[i].error > worst->error ? &groups[i] : worst;
        if (worst->error <= 0)
            break;
        groups[count++] = split(worst);
    }
    return count;
}

bool mk_palette_reduce(const MkImage *image, uint8_t *indices, uint8_t palette[256][3],
                       MkDiag *diag) {
    uint32_t *places = mk_alloc(BIN_COUNT, sizeof *places, diag);
    Bin *bins = places ? malloc(BIN_COUNT * sizeof *bins) : NULL;
    const bool ok = bins || (places && mk_fail_memory(diag));
    Group groups[MK_CLEAR_INDEX];
    const size_t count = ok ? divide(groups, bins, gather(image, indices, places, bins)) : 0;
    memset(palette, 0, 256 * sizeof *palette);
    for (uint32_t index = 0; index < count; index++) {
        for (int channel = 0; channel < 3; channel++)
            palette[index][channel] = (uint8_t)lround(groups[index].mean[channel]);
        for (size_t i = 0; i < groups[index].count; i++)
            places[groups[index].bins[i].number] = index;
    }
    for (size_t i = 0; ok && i < (size_t)image->width * (size_t)image->height; i++)
        if (indices[i] != MK_CLEAR_INDEX)
            indices[i] = (uint8_t)places[bin_of(image->pixels + i * mk_image_pixel_bytes(image))];
    free(bins);
    free(places);
    return ok;
}
