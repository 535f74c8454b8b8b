#include "import/gltf/texture.h"

#include "base/elementary_floats.h"
#include "base/records.h"
#include "import/assets/texture_loader.h"
#include "import/gltf/buffers.h"
#include "import/gltf/uri.h"

#include <string.h>

/* Remembers an image's textures, which differ in whether they keep its alpha. */
typedef struct Image {
    const MkTexture *with_alpha, *opaque;
    bool is_unusable; /* that has been reported */
} Image;

/* Each of these two reports a fault of the picture to `problems`, and any other as an error. */

static bool load_file(MkGltf *gltf, const MkValue *uri, MkTextureChannel channel,
                      const MkTexture **texture, MkDiag *problems) {
    MkPath path;
    const MkSearchResult result = mk_gltf_find_file(gltf, uri, &path);
    if (result == MK_FILE_MISSING)
        mk_fail(problems, "missing-texture", MK_NOWHERE,
                "the picture '%.200s' is missing" MK_CURE
                "put it beside the model, or name its folder with --mesh-path",
                path.text);
    if (result == MK_FILE_FOUND)
        *texture = mk_asset_load_texture(gltf->source->finder->cache, path.text, channel,
                                         mk_path_name(path.text), MK_NOWHERE, problems);
    return result == MK_FILE_FOUND || result == MK_FILE_MISSING;
}

static bool load_embedded(MkGltf *gltf, const MkValue *image, MkTextureChannel channel,
                          const MkTexture **texture, MkDiag *problems) {
    const MkValue uri = mk_value_member(image, "uri");
    const MkGltfView *view = NULL;
    MkBuffer file = {0};
    bool ok = mk_gltf_find_view(gltf, image, &view);
    if (ok && view)
        ok = mk_buffer_add(&file, view->bytes.data, view->bytes.size) || mk_fail_memory(gltf->diag);
    else if (ok)
        ok = mk_gltf_require(&uri) && mk_gltf_decode_uri(&uri, &file);
    const MkPhrase name = mk_gltf_name(image) ? mk_phrase("%.100s", mk_gltf_name(image))
                                              : mk_phrase("image %zu", image->index);
    if (ok)
        *texture = mk_asset_decode_texture(
            gltf->source->finder->cache,
            mk_asset_key(gltf->model->path,
                         mk_phrase("image %zu as %u", image->index, channel).text),
            (MkBytes){mk_buffer_text(&file), file.size}, channel, name.text, MK_NOWHERE, problems);
    mk_buffer_free(&file);
    return ok;
}

/* A figure without one of its pictures is still of use, unless a limit or the machine is to blame.
 */
static bool report_problem(const MkValue *image, MkBytes packed) {
    MkRecord record;
    MkPhrase key;
    if (!mk_record_unpack(&packed, &record))
        return mk_fail_memory(image->diag);
    const bool is_fatal =
        record.status == MK_STATUS_MACHINE_FAILED || strcmp(record.code, "texture-too-large") == 0;
    mk_report(image->diag, is_fatal ? MK_SEVERITY_ERROR : MK_SEVERITY_WARNING,
              is_fatal ? record.status : MK_STATUS_OK, record.code, mk_value_where(image, &key),
              "%s%s" MK_CURE "%s", record.cause,
              is_fatal ? "" : ", so the model is drawn without it", record.cure);
    return !is_fatal;
}

static bool load_image(MkGltf *gltf, const MkValue *value, MkTextureChannel channel,
                       const MkTexture **texture) {
    void **loaded = &gltf->loaded[MK_GLTF_IMAGES][value->index];
    Image *image = *loaded =
        *loaded ? *loaded : mk_arena_alloc(&gltf->scratch, 1, sizeof *image, gltf->diag);
    const MkValue uri = mk_value_member(value, "uri");
    if (!image || !mk_value_text(&uri, &(const char *){NULL}))
        return false;
    const MkTexture **own = channel == MK_TEXTURE_ALL ? &image->with_alpha : &image->opaque;
    bool ok = true;
    if (!*own && !image->is_unusable) {
        MkBuffer records = {0};
        MkDiag problems = {
            .sink = mk_record_pack, .context = &records, .inputs = gltf->diag->inputs};
        ok = uri.json && !mk_gltf_uri_has_data(&uri)
                 ? load_file(gltf, &uri, channel, own, &problems)
                 : load_embedded(gltf, value, channel, own, &problems);
        image->is_unusable = !*own;
        ok = ok && (*own || report_problem(value, mk_buffer_bytes(&records)));
        mk_buffer_free(&records);
    }
    *texture = *own;
    return ok;
}

static bool read_sampler(const MkValue *sampler, MkMap *map) {
    /* The codes are OpenGL's, in the order of our enums. */
    static const int wrap_codes[] = {10497, 33071, 33648, 0};
    static const int min_codes[] = {9987, 9985, 9986, 9984, 9729, 9728, 0};
    static const int mag_codes[] = {9729, 9728, 0};
    int wraps[2] = {0};
    int min_filter = 0;
    int mag_filter = 0;
    const bool ok = mk_gltf_code(sampler, "wrapS", wrap_codes, &wraps[0]) &&
                    mk_gltf_code(sampler, "wrapT", wrap_codes, &wraps[1]) &&
                    mk_gltf_code(sampler, "minFilter", min_codes, &min_filter) &&
                    mk_gltf_code(sampler, "magFilter", mag_codes, &mag_filter);
    map->wraps[0] = (MkWrap)wraps[0];
    map->wraps[1] = (MkWrap)wraps[1];
    map->min_filter = (MkMinFilter)min_filter;
    map->magnifies_nearest = mag_filter == 1;
    return ok;
}

/* glTF scales, turns and then shifts coordinates whose v runs down. Ours runs up, so v becomes 1 -
 * v both before and after that. */
static bool read_transform(const MkValue *transform, MkMap *map) {
    vec2s offset = glms_vec2_zero();
    vec2s scale = glms_vec2_one();
    float radians = 0;
    if (!mk_gltf_numbers(transform, "offset", offset.raw, 2) ||
        !mk_gltf_numbers(transform, "scale", scale.raw, 2) ||
        !mk_gltf_number(transform, "rotation", &radians))
        return false;
    const float sine = mk_sinf(radians);
    const float cosine = mk_cosf(radians);
    map->repeat = glms_vec2_scale(scale, cosine);
    map->skew = (vec2s){{0 - sine * scale.y, sine * scale.x}};
    map->offset = (vec2s){{offset.x + sine * scale.y, 1 - offset.y - cosine * scale.y}};
    return true;
}

bool mk_gltf_read_map(MkGltf *gltf, const MkValue *info, MkTextureChannel channel, MkMap *map,
                      size_t *uv_set) {
    MkGltfExtension extension;
    const MkValue *transform = mk_gltf_extension(info, "KHR_texture_transform", &extension);
    const MkValue index = mk_value_member(info, "index");
    MkValue texture;
    MkValue sampler;
    MkValue image;
    *uv_set = 0;
    return mk_gltf_check_object(info) && mk_gltf_require(&index) &&
           mk_gltf_size(info, "texCoord", uv_set) && mk_gltf_size(transform, "texCoord", uv_set) &&
           read_transform(transform, map) &&
           mk_gltf_follow(gltf, info, index.key, MK_GLTF_TEXTURES, &texture) &&
           mk_gltf_follow(gltf, &texture, "sampler", MK_GLTF_SAMPLERS, &sampler) &&
           read_sampler(&sampler, map) &&
           mk_gltf_follow(gltf, &texture, "source", MK_GLTF_IMAGES, &image) &&
           (!image.json || gltf->source->only_motion ||
            load_image(gltf, &image, channel, &map->texture));
}
