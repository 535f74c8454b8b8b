#include "jobs/suite/case_names.h"

#include <locale.h>
#include <string.h>
#include <wctype.h>

static MkPhrase lower_case(const char *name) {
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    MkBuffer lower = {0};
    while (*name) {
        const wint_t letter = mk_utf8_next(&name);
        mk_utf8_add(&lower, unicode ? towlower_l(letter, unicode) : towlower(letter));
    }
    const MkPhrase result = mk_phrase("%s", mk_buffer_text(&lower));
    mk_buffer_free(&lower);
    if (unicode)
        freelocale(unicode);
    return result;
}

MkPhrase mk_file_key(const MkCaseNames *names, const char *name) {
    return names->ignores_case ? lower_case(name) : mk_phrase("%s", name);
}

static bool add_unless_present(json_t **map, const char *key, size_t index) {
    if (!*map)
        *map = json_object();
    return json_object_get(*map, key) ||
           json_object_set_new_nocheck(*map, key, json_integer((json_int_t)index)) == 0;
}

bool mk_case_names_add(MkCaseNames *names, const char *name, size_t index, bool has_log) {
    const MkPhrase key = mk_file_key(names, name);
    return add_unless_present(&names->cases, key.text, index) &&
           (!has_log || add_unless_present(&names->cases_with_logs, key.text, index));
}

void mk_case_names_free(MkCaseNames *names) {
    json_decref(names->cases);
    json_decref(names->cases_with_logs);
    *names = (MkCaseNames){0};
}

static bool find(const json_t *map, const char *key, size_t *index) {
    const json_t *found = json_object_get(map, key);
    *index = (size_t)json_integer_value(found);
    return found != NULL;
}

bool mk_cut_at_last_dot(MkPhrase *key) {
    char *dot = strrchr(key->text, '.');
    if (dot)
        *dot = '\0';
    return dot != NULL;
}

bool mk_case_names_find_clash(const MkCaseNames *names, const char *name, size_t index,
                              size_t *other) {
    MkPhrase key = mk_file_key(names, name);
    if (find(names->cases, key.text, other) && *other < index)
        return true;
    while (mk_cut_at_last_dot(&key))
        if (find(names->cases_with_logs, key.text, other))
            return true;
    return false;
}
