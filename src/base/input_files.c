#include "base/input_files.h"

#include <search.h>

void mk_input_files_add(MkInputFiles *inputs, const struct stat *file) {
    if (inputs && S_ISREG(file->st_mode))
        mk_array_push(&inputs->identities, (MkFileIdentity){file->st_dev, file->st_ino});
}

static int compare_identities(const void *first, const void *second) {
    const MkFileIdentity *a = first;
    const MkFileIdentity *b = second;
    return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                  : (a->inode > b->inode) - (a->inode < b->inode);
}

/* Stops early if memory runs out. */
static void update_index(MkInputFiles *inputs) {
    for (; inputs->indexed < inputs->identities.count; inputs->indexed++) {
        MkFileIdentity *copy = malloc(sizeof *copy);
        if (!copy)
            return;
        *copy = inputs->identities.items[inputs->indexed];
        MkFileIdentity *const *kept = tsearch(copy, &inputs->index, compare_identities);
        if (!kept || *kept != copy)
            free(copy);
        if (!kept)
            return;
    }
}

bool mk_input_files_contain(MkInputFiles *inputs, const struct stat *file) {
    if (!inputs)
        return false;
    const MkFileIdentity wanted = {file->st_dev, file->st_ino};
    update_index(inputs);
    for (size_t i = inputs->indexed; i < inputs->identities.count; i++)
        if (compare_identities(&inputs->identities.items[i], &wanted) == 0)
            return true;
    return tfind(&wanted, &inputs->index, compare_identities) != NULL;
}

void mk_input_files_free(MkInputFiles *inputs) {
    mk_array_free(&inputs->identities);
    tdestroy(inputs->index, free);
    *inputs = (MkInputFiles){0};
}
