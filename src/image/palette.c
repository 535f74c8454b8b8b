#include "image/palette.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BITS = 6, BIN_COUNT = 1 << 3 * BITS };

/* A histogram bin, which holds the colours that agree in their high bits. */
typedef struct Bin {
    double weight, mean[3];
    uint32_t number;
} Bin;

/* A set of neighbouring bins that will share one palette colour. */
typedef struct Group {
    Bin *bins;
    size_t count;
    double mean[3];
    int widest_channel; /* the channel with the largest squared error */
    double error;       /* the squared error in that channel */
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
        group.widest_channel = error > group.error ? channel : group.widest_channel;
        group.error = error > group.error ? error : group.error;
    }
    return group;
}

/* Splits the group at the mean of its widest channel. The group keeps the lower half, and the upper
 * half is returned. */
static Group split(Group *group) {
    size_t lower = 0;
    for (size_t i = 0; i < group->count; i++) {
        const Bin bin = group->bins[i];
        if (bin.mean[group->widest_channel] < group->mean[group->widest_channel]) {
            group->bins[i] = group->bins[lower];
            group->bins[lower++] = bin;
        }
    }
    lower = lower == 0 || lower == group->count ? 1 : lower;
    const Group upper = group_of(group->bins + lower, group->count - lower);
    *group = group_of(group->bins, lower);
    return upper;
}

/* Lists the occupied bins in `bins`, and returns their count. For each bin number, `bin_lookup`
 * gets the bin's index in that list plus one. */
static size_t build_histogram(const MkImage *image, const uint8_t *indices, uint32_t *bin_lookup,
                              Bin *bins) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (indices[i] == MK_TRANSPARENT_INDEX)
            continue;
        const uint8_t *pixel = image->pixels + i * mk_image_pixel_bytes(image);
        const uint32_t number = bin_of(pixel);
        if (!bin_lookup[number]) {
            bins[count] = (Bin){.number = number};
            bin_lookup[number] = (uint32_t)++count;
        }
        Bin *bin = &bins[bin_lookup[number] - 1];
        bin->weight++;
        for (int channel = 0; channel < 3; channel++)
            bin->mean[channel] += (pixel[channel] - bin->mean[channel]) / bin->weight;
    }
    return count;
}

static size_t split_into_groups(Group *groups, Bin *bins, size_t bin_count) {
    size_t count = 0;
    if (bin_count > 0)
        groups[count++] = group_of(bins, bin_count);
    while (count > 0 && count < MK_TRANSPARENT_INDEX) {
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
    uint32_t *bin_lookup = mk_alloc(BIN_COUNT, sizeof *bin_lookup, diag);
    Bin *bins = bin_lookup ? malloc(BIN_COUNT * sizeof *bins) : NULL;
    const bool ok = bins || (bin_lookup && mk_fail_memory(diag));
    Group groups[MK_TRANSPARENT_INDEX];
    const size_t count =
        ok ? split_into_groups(groups, bins, build_histogram(image, indices, bin_lookup, bins)) : 0;
    memset(palette, 0, 256 * sizeof *palette);
    for (uint32_t index = 0; index < count; index++) {
        for (int channel = 0; channel < 3; channel++)
            palette[index][channel] = (uint8_t)lround(groups[index].mean[channel]);
        for (size_t i = 0; i < groups[index].count; i++)
            bin_lookup[groups[index].bins[i].number] = index;
    }
    for (size_t i = 0; ok && i < (size_t)image->width * (size_t)image->height; i++)
        if (indices[i] != MK_TRANSPARENT_INDEX)
            indices[i] =
                (uint8_t)bin_lookup[bin_of(image->pixels + i * mk_image_pixel_bytes(image))];
    free(bins);
    free(bin_lookup);
    return ok;
}
