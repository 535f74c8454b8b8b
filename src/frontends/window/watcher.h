/* Notices when a script, or a module, mesh or texture near it, is saved. It sleeps until then. */
#pragma once

#include "pipeline/settings.h"

#include <pthread.h>
#include <stdatomic.h>

/* Zero is one that watches nothing. It must not move once it has started. */
typedef struct MkWatcher {
    bool is_running;
    int notices, stop;
    pthread_t thread;
    MkPhrase script_name;
    bool has_documents; /* clips or a schedule */
    bool has_textures;
    void (*wake)(void); /* called on another thread */
    atomic_bool has_news;
} MkWatcher;

/* Only warns if it cannot. */
void mk_watcher_start(MkWatcher *watcher, const MkWorld *world, const MkShotSettings *settings,
                      void (*wake)(void), MkDiag *diag);

/* Whether anything has been saved since the last call. */
bool mk_watcher_take_news(MkWatcher *watcher);
void mk_watcher_stop(MkWatcher *watcher);
