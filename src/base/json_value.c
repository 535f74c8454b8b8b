#include "base/json_value.h"

#include "base/limits.h"
#include "base/suggest.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

MkValue mk_value_member(const MkValue *object, const char *key) {
    return (MkValue){
        json_object_get(object->json, key), object->where, object->diag, object, key, 0};
}

MkValue mk_value_item(const MkValue *list, size_t index) {
    return (MkValue){json_array_get(list->json, index), list->where, list->diag, list, NULL, index};
}

MkWhere mk_value_where(const MkValue *value, MkPhrase *storage) {
    storage->text[0] = '\0';
    for (const MkValue *step = value; step->parent; step = step->parent)
        *storage = step->key ? mk_phrase(".%s%s", step->key, storage->text)
                             : mk_phrase("[%zu]%s", step->index, storage->text);
    MkWhere where = value->where;
    if (value->parent)
        where.key = storage->text + (storage->text[0] == '.');
    return where;
}

void mk_value_report(const MkValue *value, const char *code, const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    MkPhrase key;
    mk_fail(value->diag, code, mk_value_where(value, &key), "%s", message);
}

MkPhrase mk_value_describe(const MkValue *value) {
    const json_t *json = value->json;
    if (json_is_string(json))
        return mk_phrase("the text \"%.60s\"", json_string_value(json));
    if (json_is_number(json))
        return mk_phrase("%g", json_number_value(json));
    if (json_is_array(json))
        return mk_phrase("a list of %zu", json_array_size(json));
    if (json_is_boolean(json))
        return mk_phrase("%s", json_is_true(json) ? "true" : "false");
    return mk_phrase("%s", !json ? "missing" : json_is_object(json) ? "an object" : "null");
}

bool mk_value_number(const MkValue *value, double *number) {
    if (!value->json)
        return true;
    if (!json_is_number(value->json))
        return mk_value_reject(value, "a number, without quotes");
    if (fabs(json_number_value(value->json)) > MK_MAX_MAGNITUDE)
        return mk_value_reject(value, mk_phrase("a number within %g", MK_MAX_MAGNITUDE).text);
    *number = json_number_value(value->json);
    return true;
}

bool mk_value_floats(const MkValue *value, float *numbers, size_t count) {
    if (!value->json)
        return true;
    if (json_array_size(value->json) != count)
        return mk_value_reject(value, mk_phrase("a list of %zu numbers", count).text);
    for (size_t i = 0; i < count; i++) {
        const MkValue item = mk_value_item(value, i);
        double number = 0;
        if (!mk_value_number(&item, &number))
            return false;
        numbers[i] = (float)number;
    }
    return true;
}

bool mk_value_text(const MkValue *value, const char **text) {
    if (value->json && !json_is_string(value->json))
        return mk_value_reject(value, "text, in quotes");
    if (value->json)
        *text = json_string_value(value->json);
    return true;
}

bool mk_value_choice(const MkValue *value, const char *const *names, int *index) {
    const char *text = NULL;
    if (!mk_value_text(value, &text))
        return false;
    if (text && mk_word_index(names, text) < 0)
        return mk_value_fail(value, "bad-value", "unknown choice '%s'" MK_CURE "%s", text,
                             mk_suggest(text, names).text);
    if (text)
        *index = mk_word_index(names, text);
    return true;
}

bool mk_value_seconds(const MkValue *value, double *seconds) {
    return mk_value_number(value, seconds) &&
           (fabs(*seconds) <= MK_MAX_SECONDS || !value->json ||
            mk_value_reject(value, mk_phrase("seconds within %g", MK_MAX_SECONDS).text));
}

bool mk_value_flag(const MkValue *value, bool *flag) {
    if (json_is_boolean(value->json))
        *flag = json_is_true(value->json);
    return !value->json || json_is_boolean(value->json) || mk_value_reject(value, "true or false");
}

MkValue mk_value_next(const MkValue *object, const MkValue *previous) {
    void *iterator =
        previous ? json_object_iter_next(object->json, json_object_key_to_iter(previous->key))
                 : json_object_iter(object->json);
    return (MkValue){json_object_iter_value(iterator),
                     object->where,
                     object->diag,
                     object,
                     json_object_iter_key(iterator),
                     0};
}
