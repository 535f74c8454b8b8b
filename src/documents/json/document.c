#include "documents/json/document.h"

#include "base/suggest.h"
#include "base/text_reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FORMAT_VERSION = 1 };

static const char *cure_for_json(const json_error_t *error) {
    if (strstr(error->text, "'[' or '{' expected"))
        return "a document is one object in braces, with nothing before it; the least is {}";
    if (json_error_code(error) == json_error_duplicate_key)
        return "give each key once";
    if (json_error_code(error) == json_error_numeric_overflow ||
        strcasestr(error->text, "near 'nan") || strcasestr(error->text, "near 'inf"))
        return "write a finite number";
    if (strstr(error->text, "near '}'") || strstr(error->text, "near ']'"))
        return "look for a comma too many just before it";
    if (strstr(error->text, "near '/'") || strstr(error->text, "near '#'"))
        return "JSON has no comments; a document written in Lua may have them";
    return "JSON needs straight double quotes around keys and text, commas between items, and "
           "decimal points";
}

json_t *mk_json_parse(MkBytes text, MkWhere where, MkDiag *diag) {
    json_error_t error;
    json_t *tree =
        json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (tree)
        return tree;
    if (error.line < 0 || json_error_code(&error) == json_error_out_of_memory) {
        mk_fail_memory(diag);
        return NULL;
    }
    where.line = (where.line > 0 ? where.line - 1 : 0) + error.line;
    mk_fail(diag, "bad-json", where, "this is not valid JSON: %s" MK_CURE "%s", error.text,
            cure_for_json(&error));
    return NULL;
}

json_t *mk_document_parse(const MkBuffer *text, const char *path, const MkScriptOptions *script,
                          MkDiag *diag) {
    const char *content = mk_buffer_text(text);
    const char first = content[strspn(content, " \t\n")];
    const bool is_json =
        mk_path_has_extension(path, ".json") ||
        (!mk_path_has_extension(path, ".lua") && (first == '{' || first == '[' || !first));
    return is_json ? mk_json_parse(mk_buffer_bytes(text), MK_IN_FILE(path), diag)
                   : mk_script_evaluate(path, text, script, diag);
}

json_t *mk_document_load(const char *path, MkSourceKind kind, const MkScriptOptions *script,
                         MkDiag *diag) {
    MkBuffer text = {0};
    json_t *tree =
        mk_text_read(path, kind, &text, diag) ? mk_document_parse(&text, path, script, diag) : NULL;
    mk_buffer_free(&text);
    return tree;
}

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

static bool is_listed(const char *const *keys, const char *key) {
    for (; *keys; keys++)
        if (strcmp(*keys, key) == 0)
            return true;
    return false;
}

static bool check_version(const MkValue *document) {
    const MkValue value = mk_value_member(document, "version");
    if (json_number_value(value.json) > FORMAT_VERSION)
        return mk_value_fail(&value, "later-version",
                             "the file is of version %g, and this program reads version %d" MK_CURE
                             "upgrade Manikin",
                             json_number_value(value.json), FORMAT_VERSION);
    return !value.json || json_number_value(value.json) == FORMAT_VERSION ||
           mk_value_reject(&value, "1");
}

bool mk_value_check_keys(const MkValue *value, const char *const *keys) {
    if (!json_is_object(value->json))
        return mk_value_reject(value,
                               mk_phrase("an object, with keys such as \"%s\"", keys[0]).text);
    /* The version is checked first, because a later version would explain any unknown keys. */
    const bool is_document = is_listed(keys, "version");
    if (is_document && !check_version(value))
        return false;
    MK_EACH_MEMBER (value, member) {
        if (!is_listed(keys, member.key) && !(is_document && strcmp(member.key, "$schema") == 0))
            return mk_value_fail(&member, "unknown-key", "unknown key '%s'" MK_CURE "%s",
                                 member.key, mk_suggest(member.key, keys).text);
    }
    return true;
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

MkPath mk_value_path(const MkValue *value, const char *name) {
    return mk_source_resolve(mk_path_folder(value->where.file).text, name);
}

json_t *mk_value_resolve_document(const MkValue *value, MkSourceKind kind,
                                  const MkScriptOptions *script, MkPath *path, MkValue *document) {
    *document = *value;
    if (!json_is_string(value->json))
        return json_incref(value->json);
    *path = mk_value_path(value, json_string_value(value->json));
    *document = mk_value_root(mk_document_load(path->text, kind, script, value->diag),
                              MK_IN_FILE(path->text), value->diag);
    return document->json;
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
