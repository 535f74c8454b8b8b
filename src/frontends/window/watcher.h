/* A watcher detects when a script, or a module, mesh or texture near it, is saved. Its thread
 * sleeps until then. */
#pragma once

#include "pipeline/settings.h"

#include <pthread.h>
#include <stdatomic.h>

/* A zeroed watcher watches nothing. It must not move in memory once it has started. */
typedef struct MkWatcher {
    bool is_running;
    int inotify, stop; /* an inotify descriptor, and an eventfd that ends the thread */
    pthread_t thread;
    MkPhrase script_name;
    bool has_documents; /* whether clips or a stage's schedule are among the inputs */
    atomic_bool has_textures;
    void (*wake)(void); /* called on another thread */
    atomic_bool has_change;
} MkWatcher;

/* Starts to watch. A failure is reported only as a note. */
void mk_watcher_start(MkWatcher *watcher, const MkWorld *world, const MkShotSettings *settings,
                      void (*wake)(void), MkDiag *diag);

/* Also watches wherever the world's meshes, MTL files and textures lie. Call it after a reload. */
void mk_watcher_follow_assets(MkWatcher *watcher, const MkWorld *world);

/* Returns whether an input has been saved since the last call. */
bool mk_watcher_take_change(MkWatcher *watcher);
void mk_watcher_stop(MkWatcher *watcher);
