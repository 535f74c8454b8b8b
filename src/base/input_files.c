#include "base/input_files.h"

void mk_input_files_add(MkInputFiles *inputs, const struct stat *file) {
    if (inputs && S_ISREG(file->st_mode))
        mk_array_push(&inputs->identities, (MkFileIdentity){file->st_dev, file->st_ino});
}

bool mk_input_files_contain(const MkInputFiles *inputs, const struct stat *file) {
    for (size_t i = 0; inputs && i < inputs->identities.count; i++) {
        const MkFileIdentity known = inputs->identities.items[i];
        if (known.device == file->st_dev && known.inode == file->st_ino)
            return true;
    }
    return false;
}

void mk_input_files_free(MkInputFiles *inputs) {
    mk_array_free(&inputs->identities);
}
