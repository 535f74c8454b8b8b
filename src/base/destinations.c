#include "base/destinations.h"

#include "base/input_files.h"
#include "base/path.h"

#include <search.h>
#include <string.h>

bool mk_is_stdout(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0 || strcmp(path, "/proc/self/fd/1") == 0;
}

/* Spells out "stdout", because a diagnostic shows "-" as stdin. */
MkWhere mk_destination_where(const char *path) {
    return MK_IN_FILE(mk_is_stdout(path) ? "stdout" : path);
}

/* Stdout is resolved too, because the shell may have sent it to the file of another output. */
static MkPath place_of(const char *path) {
    return mk_path_resolve(mk_is_stdout(path) ? "/proc/self/fd/1" : path);
}

static int compare_places(const void *a, const void *b) {
    return strcmp(a, b);
}

static bool check_place(const MkDestinations *taken, const char *path, const char *place,
                        MkDiag *diag) {
    if (strcmp(place, "/dev/null") != 0 && tfind(place, &taken->tree, compare_places))
        return mk_fail(diag, "output-twice", mk_destination_where(path),
                       "two outputs would go to the same place" MK_CURE
                       "give each a name of its own");
    struct stat existing;
    if (!mk_is_stdout(path) && stat(place, &existing) == 0 &&
        mk_input_files_contain(diag->inputs, &existing))
        return mk_fail(diag, "output-is-input", MK_IN_FILE(path),
                       "this output is also an input" MK_CURE "write to another name");
    return true;
}

bool mk_destinations_check(const MkDestinations *taken, const char *path, MkDiag *diag) {
    /* With no other path to compare, the kernel can resolve this one, unless it goes through a
     * folder that is yet to be made and back. */
    const bool needs_resolving = taken->tree || strstr(path, "..");
    return check_place(taken, path, needs_resolving ? place_of(path).text : path, diag);
}

bool mk_destinations_add(MkDestinations *taken, const char *path, MkDiag *diag) {
    const MkPath place = place_of(path);
    if (!check_place(taken, path, place.text, diag))
        return false;
    char *copy = strdup(place.text);
    char *const *kept = copy ? tsearch(copy, &taken->tree, compare_places) : NULL;
    if (!kept || *kept != copy)
        free(copy);
    return kept || mk_fail_memory(diag);
}

void mk_destinations_free(MkDestinations *taken) {
    tdestroy(taken->tree, free);
    taken->tree = NULL;
}
