#include "window/watcher.h"

#include "base/source.h"

#include <errno.h>
#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

/* An editor may save in several steps. */
enum { SETTLING_MILLISECONDS = 40 };

static bool read_notices(const MkWatcher *watcher) {
    static const char *const extensions[] = {".lua", ".obj", ".mtl", NULL};
    alignas(struct inotify_event) char notices[4096];
    const ssize_t size = read(watcher->notices, notices, sizeof notices);
    bool matters = false;
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *notice = (const void *)(notices + at);
        matters |=
            notice->len > 0 && (strcmp(notice->name, watcher->script_name.text) == 0 ||
                                (notice->name[0] != '.' &&
                                 mk_word_index(extensions, mk_path_extension(notice->name)) >= 0));
        at += (ssize_t)(sizeof *notice + notice->len);
    }
    return matters;
}

static void *watch(void *context) {
    MkWatcher *watcher = context;
    struct pollfd watched[] = {{watcher->notices, POLLIN, 0}, {watcher->stop, POLLIN, 0}};
    for (bool pending = false; !watched[1].revents;) {
        if (poll(watched, MK_COUNT(watched), pending ? SETTLING_MILLISECONDS : -1) == 0) {
            pending = false;
            atomic_store(&watcher->has_news, true);
            watcher->wake();
        } else if (watched[0].revents) {
            pending |= read_notices(watcher);
        }
    }
    return NULL;
}

/* The folder, because many editors save by putting a new file in the old one's place. */
static bool add_folder(const MkWatcher *watcher, const char *folder) {
    return inotify_add_watch(watcher->notices, folder, IN_CLOSE_WRITE | IN_MOVED_TO) >= 0;
}

static bool add_folders(const MkWatcher *watcher, const char *script, const MkOptions *options) {
    const MkPath folder = mk_path_folder(script);
    MkPath real;
    if (realpath(script, real.text))
        add_folder(watcher, mk_path_folder(real.text).text);
    add_folder(watcher, mk_path_join(folder.text, "Assets").text);
    add_folder(watcher, mk_path_join(folder.text, "Assets/obj").text);
    for (size_t i = 0; i < options->script.lua_paths.count; i++)
        add_folder(watcher, options->script.lua_paths.items[i]);
    for (size_t i = 0; i < options->rig.mesh_paths.count; i++)
        add_folder(watcher, options->rig.mesh_paths.items[i]);
    return add_folder(watcher, folder.text);
}

void mk_watcher_start(MkWatcher *watcher, const char *script, const MkOptions *options,
                      void (*wake)(void), MkDiag *diag) {
    if (!mk_source_is_on_disk(script))
        return;
    *watcher = (MkWatcher){.notices = inotify_init1(IN_CLOEXEC),
                           .stop = eventfd(0, EFD_CLOEXEC),
                           .script_name = mk_phrase("%s", mk_path_name(script)),
                           .wake = wake};
    watcher->is_running = watcher->stop >= 0 && add_folders(watcher, script, options) &&
                          pthread_create(&watcher->thread, NULL, watch, watcher) == 0;
    if (watcher->is_running)
        return;
    mk_note(diag, "not-watching", MK_IN_FILE(script),
            "saving it will not reload it: %s" MK_CURE "check the system's limits on inotify",
            strerror(errno));
    close(watcher->notices);
    close(watcher->stop);
}

bool mk_watcher_take_news(MkWatcher *watcher) {
    return atomic_exchange(&watcher->has_news, false);
}

void mk_watcher_stop(MkWatcher *watcher) {
    if (!watcher->is_running)
        return;
    eventfd_write(watcher->stop, 1);
    pthread_join(watcher->thread, NULL);
    close(watcher->notices);
    close(watcher->stop);
    watcher->is_running = false;
}
