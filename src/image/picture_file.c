#include "image/picture_file.h"

#include "base/path.h"
#include "base/text.h"
#include "image/depth.h"
#include "image/png.h"

bool mk_picture_check_png_name(const char *path, MkDiag *diag) {
    static const char *const others[] = {
        ".jpg", ".jpeg",   ".gif",  ".bmp",  ".tif",  ".tiff", ".tga", ".webp", ".ppm",
        ".exr", ".avif",   ".heic", ".jxl",  ".svg",  ".pdf",  ".mp4", ".lua",  ".json",
        ".obj", ".events", ".csv",  ".apng", ".webm", ".pfm",  NULL};
    static const char *const models[] = {".glb", ".gltf", ".vrm", ".fbx",
                                         ".dae", ".stl",  ".mtl", NULL};
    if (mk_word_index(models, mk_path_extension(path)) >= 0)
        return mk_fail(diag, "bad-output-name", MK_IN_FILE(path),
                       "this command writes a picture, not a model" MK_CURE
                       "end the name in .png, or use 'manikin export'");
    if (mk_word_index(others, mk_path_extension(path)) >= 0)
        return mk_fail(diag, "bad-output-name", MK_IN_FILE(path),
                       "pictures are written as PNG, not as %s" MK_CURE "end the name in .png",
                       mk_path_extension(path));
    return true;
}

bool mk_picture_check_name(const char *path, bool is_depth, MkDiag *diag) {
    if (!mk_path_has_extension(path, ".pfm"))
        return mk_picture_check_png_name(path, diag);
    return is_depth || mk_fail(diag, "bad-output-name", MK_IN_FILE(path),
                               "only depth is written as PFM" MK_CURE
                               "add --pass depth, or end the name in .png");
}

bool mk_picture_encode(const MkImage *image, const char *path, MkBuffer *out, MkDiag *diag) {
    if (image->format != MK_PIXELS_FLOAT)
        return mk_png_encode(image, out, diag);
    if (mk_path_has_extension(path, ".pfm"))
        return mk_depth_encode_pfm(image, out, diag);
    MkImage grey = {0};
    const bool ok = mk_depth_to_grey(image, &grey, diag) && mk_png_encode(&grey, out, diag);
    mk_image_free(&grey);
    return ok;
}

bool mk_picture_add(MkOutputs *outputs, const char *path, const MkImage *image, MkDiag *diag) {
    MkBuffer file = {0};
    const bool ok =
        mk_picture_encode(image, path, &file, diag) && mk_outputs_add(outputs, path, &file, diag);
    mk_buffer_free(&file);
    return ok;
}
