#include "base/input_files.h"

/* Sees through links and other spellings of a path. */
typedef struct Identity {
    dev_t device;
    ino_t inode;
} Identity;

void mk_input_files_add(MkInputFiles *inputs, const struct stat *file) {
    if (inputs && S_ISREG(file->st_mode))
        mk_buffer_add(&inputs->identities, &(Identity){file->st_dev, file->st_ino},
                      sizeof(Identity));
}

bool mk_input_files_contain(const MkInputFiles *inputs, const struct stat *file) {
    for (size_t i = 0; inputs && i < MK_LENGTH(inputs->identities, Identity); i++) {
        const Identity known = MK_ITEMS(inputs->identities, Identity)[i];
        if (known.device == file->st_dev && known.inode == file->st_ino)
            return true;
    }
    return false;
}

void mk_input_files_free(MkInputFiles *inputs) {
    mk_buffer_free(&inputs->identities);
}
