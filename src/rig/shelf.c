#include "rig/shelf.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

uint64_t mk_shelf_key(const char *path, const char *part) {
    MkPath real;
    const char *name = path[0] != '@' && realpath(path, real.text) ? real.text : path;
    return mk_hash_bytes(mk_hash_bytes(0, name, strlen(name)), part ? part : "",
                         part ? strlen(part) + 1 : 0);
}

MkStock *mk_shelf_find(const MkShelf *shelf, uint64_t key) {
    for (size_t i = 0; i < MK_LENGTH(shelf->stock, MkStock); i++)
        if (MK_ITEMS(shelf->stock, MkStock)[i].key == key)
            return &MK_ITEMS(shelf->stock, MkStock)[i];
    return NULL;
}

static void free_stock(MkStock stock) {
    mk_mesh_free(stock.mesh);
    mk_texture_free(stock.texture);
    free(stock.file);
}

bool mk_shelf_add(MkShelf *shelf, MkStock stock, MkDiag *diag) {
    if (mk_buffer_add(&shelf->stock, &stock, sizeof stock))
        return true;
    free_stock(stock);
    return mk_fail_memory(diag);
}

void mk_shelf_free(MkShelf *shelf) {
    for (size_t i = 0; i < MK_LENGTH(shelf->stock, MkStock); i++)
        free_stock(MK_ITEMS(shelf->stock, MkStock)[i]);
    mk_buffer_free(&shelf->stock);
}
