/* Reads values from a JSON tree, and reports a wrong one with its path from the root. */
#pragma once

#include "base/text.h"

#include <jansson.h>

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

/* Each of these succeeds, and leaves its result unchanged, if the value is absent. */
bool mk_value_number(const MkValue *value, double *number);
bool mk_value_seconds(const MkValue *value, double *seconds);
bool mk_value_flag(const MkValue *value, bool *flag);
bool mk_value_floats(const MkValue *value, float *numbers, size_t count);
bool mk_value_text(const MkValue *value, const char **text);
bool mk_value_choice(const MkValue *value, const char *const *names, int *index);

/* Loops over an object's members, as `member`. An absent object has none. */
#define MK_EACH_MEMBER(object, member)                                                             \
    for (MkValue member = mk_value_next(object, NULL); (member).json;                              \
         (member) = mk_value_next(object, &(member)))
MkValue mk_value_next(const MkValue *object, const MkValue *previous);
