/* Reads documents, which are trees of JSON values that may be written in JSON or in Lua, and
 * provides the checks that their readers share. */
#pragma once

#include "base/limits.h"
#include "base/source.h"
#include "import/lua/script.h"

/* Holds a value and its path from the document's root, for error messages. A child borrows its
 * parent, which must outlive it. */
typedef struct MkValue {
    json_t *json;  /* NULL if the value is absent */
    MkWhere where; /* the document's location; mk_value_where adds the key */
    MkDiag *diag;
    const struct MkValue *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
} MkValue;

/* Returns the tree, for the caller to json_decref. */
json_t *mk_document_load(const char *path, MkSourceKind kind, const MkScriptOptions *script,
                         MkDiag *diag);

/* Does the same for text that was already read. The extension decides between JSON and Lua. If it
 * is neither, the first character decides. */
json_t *mk_document_parse(const MkBuffer *text, const char *path, const MkScriptOptions *script,
                          MkDiag *diag);

/* Parses JSON that starts on the line in `where`, or that is the whole file if that line is 0. */
json_t *mk_json_parse(MkBytes text, MkWhere where, MkDiag *diag);

static inline MkValue mk_value_root(json_t *tree, MkWhere where, MkDiag *diag) {
    return (MkValue){.json = tree, .where = where, .diag = diag};
}

MkValue mk_value_member(const MkValue *object, const char *key);
MkValue mk_value_item(const MkValue *list, size_t index);

/* Returns the value's location. Its key, such as "camera.eye[2]", is kept in `storage`. */
MkWhere mk_value_where(const MkValue *value, MkPhrase *storage);

/* Reports that the value is wrong. The format may hold MK_CURE. */
void mk_value_report(const MkValue *value, const char *code, const char *format, ...)
    MK_PRINTF(3, 4);
#define mk_value_fail(...) (mk_value_report(__VA_ARGS__), mk_false())

/* Reports that the value is not what is wanted, such as "a number". */
#define mk_value_reject(value, wanted)                                                             \
    mk_value_fail(value, "bad-value", "this is %s" MK_CURE "write %s",                             \
                  mk_value_describe(value).text, wanted)
MkPhrase mk_value_describe(const MkValue *value);

/* Checks that the value is an object whose keys are all in a NULL-terminated list. If the list has
 * "version", the document's version is checked too. */
bool mk_value_check_keys(const MkValue *value, const char *const *keys);

/* Each of these succeeds, and leaves its result unchanged, if the value is absent. */
bool mk_value_number(const MkValue *value, double *number);
bool mk_value_seconds(const MkValue *value, double *seconds);
bool mk_value_flag(const MkValue *value, bool *flag);
bool mk_value_floats(const MkValue *value, float *numbers, size_t count);
bool mk_value_text(const MkValue *value, const char **text);
bool mk_value_choice(const MkValue *value, const char *const *names, int *index);

/* Resolves a value that is either an inline document or the name of a file that holds one. Returns
 * the tree, for the caller to json_decref, and sets `document` to its root. `path` stores the
 * file's name, so it must outlive `document`. */
json_t *mk_value_resolve_document(const MkValue *value, MkSourceKind kind,
                                  const MkScriptOptions *script, MkPath *path, MkValue *document);

/* Resolves a file name relative to the document that holds the value. */
MkPath mk_value_path(const MkValue *value, const char *name);

/* Loops over an object's members, as `member`. An absent object has none. */
#define MK_EACH_MEMBER(object, member)                                                             \
    for (MkValue member = mk_value_next(object, NULL); (member).json;                              \
         (member) = mk_value_next(object, &(member)))
MkValue mk_value_next(const MkValue *object, const MkValue *previous);
