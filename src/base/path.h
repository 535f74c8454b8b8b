/* File names, by value. */
#pragma once

#include "base/memory.h"

#include <limits.h>

/* One byte more than the system takes, so that a path that was cut short opens nothing. */
typedef struct MkPath {
    char text[PATH_MAX + 1];
} MkPath;

MkPath mk_path(const char *format, ...) MK_PRINTF(1, 2);

/* `name` as seen from `folder`. An absolute name, or a folder that is NULL or ".", leaves it as it
 * is. */
MkPath mk_path_join(const char *folder, const char *name);

/* The way from a folder to a file, going by their names alone. */
MkPath mk_path_relative(const char *path, const char *folder);

/* "." for a bare name. */
MkPath mk_path_folder(const char *path);

const char *mk_path_name(const char *path);

/* The name without its extension. */
MkPath mk_path_stem(const char *path);

/* With its dot, or "" if there is none. */
const char *mk_path_extension(const char *path);

/* In any letter case. `extension` includes the dot. */
bool mk_path_has_extension(const char *path, const char *extension);

/* Whether a name from a user's file can be part of a file's name, and stay in its folder. */
bool mk_is_plain_file_name(const char *name);
#define MK_PLAIN_FILE_NAME_CURE                                                                    \
    "use a name of 1 to 100 bytes, with no slashes and no dot at the start"

bool mk_path_is_file(const char *path);
bool mk_path_is_folder(const char *path);

/* Whether `path` exists and, with all links followed, lies under one of the folders. */
bool mk_path_is_inside(const char *path, MkStrings folders);

/* The folder's files, hidden ones aside, joined to it and in natural order (2 before 10). A folder
 * that cannot be read has none. */
bool mk_path_list(const char *folder, MkStrings *paths, MkArena *arena, MkDiag *diag);
