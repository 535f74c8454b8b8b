#include "jobs/export/appearance.h"

#include "base/elementary.h"
#include "base/memory.h"
#include "image/png.h"

vec3s mk_export_linear_color(vec3s shown) {
    return mk_linear_from_srgb(glms_vec3_clamp(shown, 0, 1));
}

vec3s mk_export_shown_color(vec3s linear) {
    vec3s color = glms_vec3_clamp(linear, 0, 1);
    for (float *value = color.raw; value < color.raw + 3; value++)
        *value = *value <= 0.0031308F ? *value * 12.92F
                                      : (float)(1.055 * mk_pow(*value, 1 / 2.4) - 0.055);
    return color;
}

/* A Blinn-Phong exponent n matches microfacets whose slopes spread by sqrt(2 / (n + 2)), which is
 * the square of glTF's roughness. glTF cannot dim a highlight, so a faint one is widened instead.
 */
float mk_roughness_of_highlight(const MkMaterial *material) {
    const float roughness = sqrtf(sqrtf(2 / (fmaxf(material->shininess, 0) + 2)));
    return glm_lerp(1, roughness, glm_clamp_zo(4 * glms_vec3_max(material->ks)));
}

float mk_shininess_of_roughness(float roughness) {
    /* MTL's exponents end at 1000. */
    return fminf(2 / (float)mk_pow(fmaxf(roughness, 0.1F), 4) - 2, 1000);
}

MkFinish mk_export_finish(const MkMaterial *material, const MkMesh *mesh) {
    MkFinish finish = material->finish ? *material->finish : MK_PLAIN_FINISH;
    for (MkMap *map = finish.maps; map < finish.maps + MK_MAP_COUNT; map++)
        for (size_t i = 0; i < MK_COUNT(map->wraps); i++)
            if (mesh->uv_ends[i] && map->repeat.raw[i] == 1 && map->offset.raw[i] == 0)
                map->wraps[i] = MK_WRAP_CLAMP;
    return finish;
}

MkExportPicture mk_color_picture(const MkFinish *finish) {
    const MkMap *color = &finish->maps[MK_MAP_COLOR];
    const MkMap *mask = &finish->maps[MK_MAP_OPACITY];
    if (!mk_map_has_alpha(mask))
        return (MkExportPicture){.map = color};
    return color->texture ? (MkExportPicture){.map = color, .mask = mask}
                          : (MkExportPicture){.map = mask};
}

uint64_t mk_export_picture_hash(MkExportPicture picture) {
    const MkMap *map = picture.map;
    const MkMap *mask = picture.mask;
    const uint64_t hash = mk_hash_mix(map->texture->hash) + picture.is_encoded_anew;
    if (!mask)
        return hash;
    const vec2s placements[] = {map->repeat, map->offset, mask->repeat, mask->offset};
    return mk_hash_bytes(mk_hash_mix(hash) ^ mask->texture->hash, placements, sizeof placements);
}

bool mk_export_picture_is_jpeg(MkExportPicture picture) {
    return !picture.mask && mk_is_jpeg(mk_buffer_bytes(&picture.map->texture->file));
}

/* Takes coordinates that run from 0 to 1, with v going up. */
static MkColor nearest_texel(const MkImage *image, vec2s at) {
    return mk_image_color(image, (int)mk_clamp(at.x * (double)image->width, 0, image->width - 1),
                          (int)mk_clamp((1.0 - at.y) * image->height, 0, image->height - 1));
}

/* Returns the mask's alpha at a point of the map's picture. If the two repeat at different rates,
 * this is right only for the map's first tile. */
static unsigned mask_alpha(MkExportPicture picture, vec2s at) {
    const MkMap *map = picture.map;
    const MkMap *mask = picture.mask;
    for (size_t i = 0; i < MK_COUNT(at.raw); i++) {
        const double uv = map->repeat.raw[i] == 0
                              ? 0
                              : (at.raw[i] - map->offset.raw[i]) / (double)map->repeat.raw[i];
        const double own = uv * mask->repeat.raw[i] + mask->offset.raw[i];
        at.raw[i] =
            (float)(mask->wraps[i] == MK_WRAP_CLAMP ? mk_clamp(own, 0, 1) : own - floor(own));
    }
    return nearest_texel(&mask->texture->image, at).a;
}

/* Undoes the texture's premultiplied alpha. */
static void fill_pixel(MkExportPicture picture, const MkImage *image, int x, int y) {
    const vec2s at = {
        {((float)x + 0.5F) / (float)image->width, 1 - ((float)y + 0.5F) / (float)image->height}};
    const MkColor texel = nearest_texel(&picture.map->texture->image, at);
    const uint8_t colors[] = {texel.r, texel.g, texel.b};
    uint8_t *pixel = mk_image_at(image, x, y);
    for (size_t i = 0; i < MK_COUNT(colors); i++)
        pixel[i] = texel.a == 0 ? 255 : (uint8_t)((colors[i] * 255 + texel.a / 2) / texel.a);
    if (image->format == MK_PIXELS_RGBA)
        pixel[3] =
            picture.mask ? (uint8_t)((texel.a * mask_alpha(picture, at) + 127) / 255) : texel.a;
}

bool mk_export_picture_encode(MkExportPicture picture, MkBuffer *out, MkDiag *diag) {
    const MkTexture *texture = picture.map->texture;
    if (mk_export_picture_is_jpeg(picture) ||
        (texture->file.size > 0 && !picture.mask && !picture.is_encoded_anew))
        return mk_buffer_add(out, texture->file.data, texture->file.size) || mk_fail_memory(diag);
    const MkImage *own = &texture->image;
    const MkImage *mask = picture.mask ? &picture.mask->texture->image : own;
    const MkSize size = {own->width > mask->width ? own->width : mask->width,
                         own->height > mask->height ? own->height : mask->height};
    MkImage image = {0};
    bool ok = mk_image_reshape(
        &image, size, texture->has_alpha || picture.mask ? MK_PIXELS_RGBA : MK_PIXELS_RGB, diag);
    for (int y = 0; ok && y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            fill_pixel(picture, &image, x, y);
    ok = ok && mk_png_encode(&image, out, diag);
    mk_image_free(&image);
    return ok;
}
