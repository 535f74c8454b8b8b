/* Documents, whether written in JSON or in Lua, and the checks that their readers share. */
#pragma once

#include "base/limits.h"
#include "base/source.h"
#include "import/lua/script.h"

/* A value, and the way to it. A child borrows its parent, which must outlive it. */
typedef struct MkValue {
    json_t *json;  /* NULL if it is absent */
    MkWhere where; /* of the document: the key is left to mk_value_where */
    MkDiag *diag;
    const struct MkValue *parent;
    const char *key; /* NULL for an item of a list */
    size_t index;
} MkValue;

/* Returns the tree, for the caller to json_decref. */
json_t *mk_document_load(const char *path, MkSourceKind kind, const MkScriptOptions *script,
                         MkDiag *diag);

/* Text that was read already. The extension tells JSON from Lua, or else the first character does.
 */
json_t *mk_document_parse(const MkBuffer *text, const char *path, const MkScriptOptions *script,
                          MkDiag *diag);

/* JSON that starts on the line of `where`, or fills its file if that is 0. */
json_t *mk_json_parse(MkBytes text, MkWhere where, MkDiag *diag);

static inline MkValue mk_value_root(json_t *tree, MkWhere where, MkDiag *diag) {
    return (MkValue){.json = tree, .where = where, .diag = diag};
}

MkValue mk_value_member(const MkValue *object, const char *key);
MkValue mk_value_item(const MkValue *list, size_t index);

/* The value's place, whose key, such as "camera.eye[2]", is kept in `storage`. */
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

/* An object with no keys but those of a NULL-terminated list. If that has "version", it is checked
 * too. */
bool mk_value_check_keys(const MkValue *value, const char *const *keys);

/* Each leaves its result alone if the value is absent. */
bool mk_value_number(const MkValue *value, double *number);
bool mk_value_seconds(const MkValue *value, double *seconds);
bool mk_value_flag(const MkValue *value, bool *flag);
bool mk_value_floats(const MkValue *value, float *numbers, size_t count);
bool mk_value_text(const MkValue *value, const char **text);
bool mk_value_choice(const MkValue *value, const char *const *names, int *index);

/* A value that may name a file, relative to its own, or be the document itself. Returns the tree,
 * for the caller to json_decref, and sets `document` to it. `path` keeps the name. */
json_t *mk_value_follow(const MkValue *value, MkSourceKind kind, const MkScriptOptions *script,
                        MkPath *path, MkValue *document);

/* The file that a name in the document means. */
MkPath mk_value_path(const MkValue *value, const char *name);

/* Each member of an object in turn, as `member`. There are none if it is absent. */
#define MK_EACH_MEMBER(object, member)                                                             \
    for (MkValue member = mk_value_next(object, NULL); (member).json;                              \
         (member) = mk_value_next(object, &(member)))
MkValue mk_value_next(const MkValue *object, const MkValue *previous);
