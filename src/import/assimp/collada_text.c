#include "import/assimp/collada_text.h"

#include "import/assimp/conversion.h"

#include <string.h>

/* Returns NULL if the text is absent, or if `start` is NULL. */
static const char *find(const char *start, const char *end, const char *text) {
    return start ? memmem(start, (size_t)(end - start), text, strlen(text)) : NULL;
}

MkBytes mk_collada_with_bind_shapes(MkBytes file) {
    const char *const end = file.data + file.size;
    const char *copied = file.data;
    MkBuffer text = {0};
    for (const char *skin = file.data, *skin_end;
         (skin_end = find(skin = find(skin, end, "<skin "), end, "</skin>")); skin = skin_end) {
        if (find(skin, skin_end, "<bind_shape_matrix"))
            continue;
        mk_buffer_add(&text, copied, (size_t)(skin_end - copied));
        mk_buffer_puts(&text,
                       "<bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</bind_shape_matrix>");
        copied = skin_end;
    }
    if (copied == file.data)
        return file;
    mk_conversion_check(!mk_buffer_add(&text, copied, (size_t)(end - copied)));
    return mk_buffer_bytes(&text);
}

MkBytes mk_collada_without_morphs(MkBytes file) {
    static const char closing[] = "</controller>";
    const char *const end = file.data + file.size;
    char *text = NULL;
    for (const char *start = file.data, *last;
         (last = find(start = find(start, end, "<controller"), end, closing)); start = last) {
        if (!find(start, last, "<morph"))
            continue;
        text = text ? text : memcpy(mk_conversion_alloc(file.size, 1), file.data, file.size);
        memset(text + (start - file.data), ' ', (size_t)(last - start) + strlen(closing));
    }
    return (MkBytes){text, text ? file.size : 0};
}
