/* Runs users' Lua, in a child process with limits on time and memory. */
#pragma once

#include "rig/rig.h"

#include <jansson.h>

typedef struct MkScriptOptions {
    MkStrings params;    /* "name=value" */
    MkStrings lua_paths; /* folders that require and dofile may reach, besides the script's own */
    double seconds;
    int memory_mib;
} MkScriptOptions;

/* On failure, reports the script's file and line and returns NULL. Free with mk_rig_free. */
MkRig *mk_script_load(const char *path, const MkScriptOptions *options,
                      const MkRigOptions *rig_options, MkDiag *diag);

/* Runs text that was read already, which may also be a stage. It then returns NULL, and sets
 * `stage` to the tree. */
MkRig *mk_script_run(const char *path, const MkBuffer *text, const MkScriptOptions *options,
                     const MkRigOptions *rig_options, json_t **stage, MkDiag *diag);

/* Runs a document that is written in Lua, and returns its table as a JSON tree. An empty table
 * becomes an object. */
json_t *mk_script_evaluate(const char *path, const MkBuffer *text, const MkScriptOptions *options,
                           MkDiag *diag);
