#include "import/gltf/uri.h"

#include "base/base64.h"

#include <ctype.h>
#include <string.h>

bool mk_gltf_uri_has_data(const MkValue *uri) {
    return strncasecmp(json_string_value(uri->json), "data:", 5) == 0;
}

bool mk_gltf_decode_uri(const MkValue *uri, MkBuffer *data) {
    static const char marker[] = ";base64,";
    const char *start = strstr(json_string_value(uri->json), marker);
    if (!start)
        return mk_gltf_fail(uri, "this data URI is not in Base64" MK_GLTF_EXPORT_AGAIN);
    mk_base64_decode(start + strlen(marker), data);
    return mk_buffer_check(data, uri->diag);
}

/* One letter before a colon is a drive of Windows, and not a scheme. */
static bool has_scheme_or_host(const char *uri) {
    const size_t length =
        strspn(uri, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return (length > 1 && isalpha((unsigned char)uri[0]) && uri[length] == ':') ||
           strncmp(uri, "//", 2) == 0;
}

/* A percent sign that starts no escape stands for itself, and so does that of a NUL. */
static MkPath without_escapes(const char *uri) {
    MkPath name = {{0}};
    for (char *to = name.text; *uri && to < name.text + sizeof name.text - 1; to++) {
        const bool is_escape =
            uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        const long code = is_escape ? strtol((const char[]){uri[1], uri[2], '\0'}, NULL, 16) : 0;
        *to = (char)(code > 0 ? code : *uri);
        uri += code > 0 ? 3 : 1;
    }
    return name;
}

MkSearchResult mk_gltf_find_file(const MkGltf *gltf, const MkValue *uri, MkPath *path) {
    const char *text = json_string_value(uri->json);
    if (has_scheme_or_host(text)) {
        mk_value_report(
            uri, "outside-folders",
            "'%.200s' is a URL, and Manikin reads only files and never uses the network" MK_CURE
            "put the file beside the model, and write its name here",
            text);
        return MK_FILE_OUTSIDE;
    }
    const MkPath name = without_escapes(text);
    const MkSearchResult result = mk_asset_find_file(gltf->source->finder, name.text,
                                                     gltf->source->folders, path, gltf->diag);
    if (result == MK_FILE_OUTSIDE)
        mk_value_report(uri, "outside-folders",
                        "'%.200s' lies outside the puppet's folder" MK_CURE
                        "copy it there, or name its real folder with --mesh-path",
                        name.text);
    if (result == MK_FILE_MISSING)
        *path = name;
    return result;
}
