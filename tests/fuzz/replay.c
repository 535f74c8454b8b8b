/* Stands in for libFuzzer: feeds the harness each file of a folder, whole and cut short. */
#include "fuzz.h"

#include "base/source.h"

#include <stdio.h>

int main(int argc, char **argv) {
    MkArena arena = {0};
    MkStrings files = {0};
    bool ok = argc == 2 && mk_path_list(argv[1], &files, &arena, &(MkDiag){0}) && files.count > 0;
    for (size_t i = 0; ok && i < files.count; i++) {
        MkBuffer content = {0};
        fprintf(stderr, "%s\n", files.items[i]);
        ok = mk_source_read(files.items[i], MK_SOURCE_PICTURE, &content, &(MkDiag){0});
        for (size_t cut = 0; ok && cut <= content.size; cut += 1 + content.size / 50)
            LLVMFuzzerTestOneInput((const uint8_t *)content.data, content.size - cut);
        mk_buffer_free(&content);
    }
    mk_arena_free(&arena);
    return !ok;
}
