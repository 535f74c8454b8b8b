#include "base/ledger.h"

/* Sees through links and other spellings of a path. */
typedef struct Identity {
    dev_t device;
    ino_t inode;
} Identity;

void mk_ledger_note(MkLedger *ledger, const struct stat *file) {
    if (ledger && S_ISREG(file->st_mode))
        mk_buffer_add(&ledger->identities, &(Identity){file->st_dev, file->st_ino},
                      sizeof(Identity));
}

bool mk_ledger_holds(const MkLedger *ledger, const struct stat *file) {
    for (size_t i = 0; ledger && i < MK_LENGTH(ledger->identities, Identity); i++) {
        const Identity known = MK_ITEMS(ledger->identities, Identity)[i];
        if (known.device == file->st_dev && known.inode == file->st_ino)
            return true;
    }
    return false;
}

void mk_ledger_free(MkLedger *ledger) {
    mk_buffer_free(&ledger->identities);
}
