#include "base/drafts.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct MkDraft {
    MkDraft *_Atomic next;
    pid_t owner; /* a forked process inherits the list, but not the files */
    char path[];
};

/* Each change to this list is a single store, so a signal handler always finds it whole. */
static MkDraft *_Atomic reserved;

/* The host's name keeps apart the processes of several machines that share a folder, and which
 * may not see each other's locks. */
static MkPath name_prefix(void) {
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    return mk_path(".manikin-%s-", host);
}

MkDraft *mk_draft_reserve(const char *folder) {
    static size_t count;
    const pid_t owner = getpid();
    const MkPath path = mk_path("%s/%s%d-%zu", folder, name_prefix().text, (int)owner, count++);
    const size_t size = strlen(path.text) + 1;
    MkDraft *draft = malloc(sizeof *draft + size);
    if (!draft)
        return NULL;
    draft->next = reserved;
    draft->owner = owner;
    memcpy(draft->path, path.text, size);
    reserved = draft;
    return draft;
}

const char *mk_draft_path(const MkDraft *draft) {
    return draft->path;
}

/* Where this fails, the file system has no locks, so no other run can take one either. */
void mk_draft_lock(int file) {
    TEMP_FAILURE_RETRY(flock(file, LOCK_EX));
}

void mk_draft_release(MkDraft *draft) {
    if (!draft)
        return;
    MkDraft *_Atomic *link = &reserved;
    while (*link != draft)
        link = &(*link)->next;
    *link = draft->next;
    free(draft);
}

void mk_drafts_remove_own(void) {
    for (const MkDraft *draft = reserved; draft; draft = draft->next)
        if (draft->owner == getpid())
            unlink(draft->path);
}

/* The process still dies of the signal, so that the shell that started it stops too. */
static void remove_and_stop(int number) {
    mk_drafts_remove_own();
    signal(number, SIG_DFL);
    raise(number);
}

void mk_drafts_remove_on_signals(void) {
    static const int requests[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < MK_COUNT(requests); i++) {
        /* A signal that is ignored, as under nohup, stays ignored. */
        struct sigaction current;
        if (sigaction(requests[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
            signal(requests[i], remove_and_stop);
    }
}

static void remove_unless_locked(int folder, const char *name) {
    const int file = openat(folder, name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    if (flock(file, LOCK_EX | LOCK_NB) == 0)
        unlinkat(folder, name, 0);
    close(file);
}

static void search_folder(const char *folder, size_t most_entries) {
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    const MkPath prefix = name_prefix();
    const size_t length = strlen(prefix.text);
    for (const struct dirent *entry; most_entries-- > 0 && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strncmp(name, prefix.text, length) == 0 &&
            strspn(name + length, "0123456789-") == strlen(name + length))
            remove_unless_locked(dirfd(listing), name);
    }
    closedir(listing);
}

/* Listing a huge folder takes longer than drawing a picture, so only a process that writes many
 * files to it reads all of it. */
void mk_drafts_remove_abandoned(const char *folder) {
    enum { FIRST_ENTRIES = 1000, MANY_FILES = 100 };
    static MkPath last_folder;
    static size_t files_written;
    if (strcmp(folder, last_folder.text) != 0) {
        last_folder = mk_path("%s", folder);
        files_written = 0;
        search_folder(folder, FIRST_ENTRIES);
    }
    if (++files_written == MANY_FILES)
        search_folder(folder, SIZE_MAX);
}
