/* Reads an option's value from text. */
#include "pipeline/options/options.h"

#include "base/source.h"
#include "base/suggest.h"

#include <string.h>

typedef struct Setting {
    const MkOption *option;
    const char *text;
    const MkOptionSource *source;
    void *field;
} Setting;

static bool reject(const Setting *setting, const char *cure) {
    return mk_fail(setting->source->diag, "bad-value", setting->source->where,
                   "'%s' is not a value for %s%s" MK_CURE "%s", setting->text,
                   setting->source->dashes, setting->option->name, cure);
}

static bool set_flag(const Setting *setting) {
    static const char *const words[] = {"false", "true", "off", "on", "no", "yes", NULL};
    const int index = setting->text ? mk_word_index(words, setting->text) : 1;
    *(bool *)setting->field = index % 2 == 1;
    return index >= 0 || reject(setting, "write true or false, or no value at all");
}

static bool set_integer(const Setting *setting) {
    const int least = (int)setting->option->least;
    const int most = (int)setting->option->most;
    return mk_parse_integer(setting->text, least, most, setting->field) ||
           reject(setting, mk_phrase("write a whole number from %d to %d", least, most).text);
}

static bool set_number(const Setting *setting) {
    const MkOption *option = setting->option;
    double *number = setting->field;
    return (mk_parse_number(setting->text, number) && *number >= option->least &&
            *number <= option->most) ||
           reject(setting, mk_phrase("write a number from %g to %g, with a point for decimals",
                                     option->least, option->most)
                               .text);
}

static bool set_choice(const Setting *setting) {
    _Static_assert(sizeof(MkLook) == sizeof(int), "a choice is stored as an int");
    const int index = mk_word_index(setting->option->choices, setting->text);
    if (index < 0)
        return reject(setting, mk_suggest(setting->text, setting->option->choices).text);
    memcpy(setting->field, &index, sizeof index);
    return true;
}

static bool set_choices(const Setting *setting) {
    MkPhrase list = mk_phrase("%s", setting->text);
    unsigned chosen = 0;
    for (char *rest = list.text; rest;) {
        const char *word = mk_trim(strsep(&rest, ","));
        const int index = mk_word_index(setting->option->choices, word);
        if (index < 0)
            return reject(setting, mk_suggest(word, setting->option->choices).text);
        chosen |= 1U << index;
    }
    *(unsigned *)setting->field = chosen;
    return true;
}

static bool set_size(const Setting *setting) {
    MkPhrase text = mk_phrase("%s", setting->text);
    char *height = text.text;
    const char *width = strsep(&height, "xX");
    MkSize *size = setting->field;
    if (height && mk_parse_integer(width, 1, MK_MAX_PICTURE_SIDE, &size->width) &&
        mk_parse_integer(height, 1, MK_MAX_PICTURE_SIDE, &size->height) &&
        mk_size_is_allowed(size->width, size->height))
        return true;
    return reject(
        setting,
        mk_phrase(
            "write WIDTHxHEIGHT, such as 800x600, with sides from 1 to %d and at most %d pixels",
            MK_MAX_PICTURE_SIDE, MK_MAX_PICTURE_PIXELS)
            .text);
}

static bool set_color(const Setting *setting) {
    return mk_color_parse(setting->text, setting->field) ||
           reject(setting, "write '#rrggbb', in quotes for a shell, or transparent");
}

static bool set_shard(const Setting *setting) {
    MkPhrase text = mk_phrase("%s", setting->text);
    char *count = text.text;
    const char *number = strsep(&count, "/");
    MkShard *shard = setting->field;
    return (count && mk_parse_integer(count, 1, MK_MAX_SHARDS, &shard->count) &&
            mk_parse_integer(number, 1, shard->count, &shard->number)) ||
           reject(setting,
                  mk_phrase("write K/N, with K from 1 to N, and N at most %d", MK_MAX_SHARDS).text);
}

/* A copy of the text that lasts, made relative to the source's folder if it is a path. */
static const char *keep(const Setting *setting, bool is_path) {
    const MkOptionSource *source = setting->source;
    if (is_path && !*setting->text) {
        reject(setting, "give a name");
        return NULL;
    }
    const MkPath path = mk_source_resolve(source->folder, setting->text);
    return mk_arena_copy(source->arena, is_path ? path.text : setting->text, source->diag);
}

static bool set_text(const Setting *setting, bool is_path) {
    const char **text = setting->field;
    *text = keep(setting, is_path);
    return *text != NULL;
}

static bool set_document(const Setting *setting) {
    const char *const *names = setting->option->choices;
    MkReference *reference = setting->field;
    *reference = (MkReference){setting->text, setting->source->where};
    reference->text = keep(setting, !mk_reference_is_inline(*reference) &&
                                        !(names && mk_word_index(names, setting->text) >= 0));
    return reference->text != NULL;
}

static bool add_text(const Setting *setting, bool is_path) {
    const char *text = keep(setting, is_path);
    return text &&
           mk_strings_add(setting->field, text, setting->source->arena, setting->source->diag);
}

static bool add_definition(const Setting *setting) {
    const char *equals = strchr(setting->text, '=');
    return equals && equals != setting->text ? add_text(setting, false)
                                             : reject(setting, "write NAME=VALUE");
}

static bool add_folder(const Setting *setting) {
    if (!mk_path_is_folder(mk_source_resolve(setting->source->folder, setting->text).text))
        return reject(setting, "name a folder that exists");
    return add_text(setting, true);
}

bool mk_option_set(MkOptions *options, const MkOption *option, const char *text,
                   const MkOptionSource *source) {
    const Setting setting = {option, text, source, (char *)options + option->offset};
    mk_option_mark_given(options, option, true);
    if (option->type == MK_OPTION_FLAG)
        return set_flag(&setting);
    if (!text)
        return mk_fail(source->diag, "bad-usage", source->where, "%s%s needs a value" MK_CURE "%s",
                       source->dashes, option->name, option->help);
    switch (option->type) {
    case MK_OPTION_INTEGER: return set_integer(&setting);
    case MK_OPTION_NUMBER: return set_number(&setting);
    case MK_OPTION_CHOICE: return set_choice(&setting);
    case MK_OPTION_CHOICES: return set_choices(&setting);
    case MK_OPTION_SIZE: return set_size(&setting);
    case MK_OPTION_SHARD: return set_shard(&setting);
    case MK_OPTION_PATHS: return add_text(&setting, true);
    case MK_OPTION_COLOR: return set_color(&setting);
    case MK_OPTION_DOCUMENT: return set_document(&setting);
    case MK_OPTION_TEXTS: return add_text(&setting, false);
    case MK_OPTION_DEFINITIONS: return add_definition(&setting);
    case MK_OPTION_FOLDERS: return add_folder(&setting);
    default: return set_text(&setting, option->type == MK_OPTION_PATH);
    }
}
