#include "base/draft.h"

#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static MkPath handle_of(int file) {
    return mk_path("/proc/self/fd/%d", file);
}

static bool link_as(const MkDraft *draft, const char *name) {
    return linkat(AT_FDCWD, handle_of(draft->file).text, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

bool mk_draft_open(MkDraft *draft, const char *destination, size_t number) {
    /* The host's name keeps apart the processes of several machines that share the folder. */
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    const MkPath folder = mk_path_folder(destination);
    *draft = (MkDraft){
        .file = -1,
        .name = strdup(
            mk_path("%s/.manikin-%s-%d-%zu", folder.text, host, (int)getpid(), number).text)};
    if (!draft->name)
        return false;
    draft->file = open(folder.text, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (draft->file >= 0 && access(handle_of(draft->file).text, F_OK) == 0)
        return true;
    if (draft->file >= 0)
        close(draft->file);
    unlink(draft->name); /* a killed run's, whose process number we now have */
    draft->file = open(draft->name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    draft->named = draft->file >= 0;
    return draft->named;
}

bool mk_draft_set_aside(MkDraft *draft) {
    if (draft->file < 0)
        return true;
    if (!draft->named) {
        unlink(draft->name);
        draft->named = link_as(draft, draft->name);
        if (!draft->named)
            return false;
    }
    const int file = draft->file;
    draft->file = -1;
    return close(file) == 0;
}

bool mk_draft_publish(MkDraft *draft, const char *destination) {
    /* A link makes a new file in one step, but only a rename can replace one. */
    if (!draft->named && link_as(draft, destination))
        return true;
    if (!mk_draft_set_aside(draft) || rename(draft->name, destination) != 0)
        return false;
    draft->named = false;
    return true;
}

void mk_draft_discard(MkDraft *draft) {
    if (draft->file >= 0)
        close(draft->file);
    if (draft->named)
        unlink(draft->name);
    free(draft->name);
    *draft = (MkDraft){.file = -1};
}
