/* Writes options back as text. */
#include "pipeline/options/options.h"

#include "base/source.h"

/* Makes a path relative to `folder`, or absolute if that is NULL, because the text will be read
 * from another working directory. */
static MkPath rebase_path(const char *folder, const char *path) {
    MkPath real;
    if (!mk_source_is_on_disk(path))
        return mk_path("%s", path);
    return folder                      ? mk_path_relative(path, folder)
           : realpath(path, real.text) ? real
                                       : mk_path("%s", path);
}

static MkPath format_value(const MkOption *option, const void *field, size_t item,
                           const char *folder) {
    const MkSize *size = field;
    switch (option->type) {
    case MK_OPTION_FLAG: return mk_path("%s", *(const bool *)field ? "true" : "false");
    case MK_OPTION_INTEGER: return mk_path("%d", *(const int *)field);
    case MK_OPTION_NUMBER: return mk_path("%.15g", *(const double *)field);
    case MK_OPTION_CHOICE: return mk_path("%s", option->choices[*(const int *)field]);
    case MK_OPTION_CHOICES:
        return mk_path("%s", option->choices[__builtin_ctz(*(const unsigned *)field)]);
    case MK_OPTION_SIZE: return mk_path("%dx%d", size->width, size->height);
    case MK_OPTION_COLOR: return mk_path("%s", mk_color_name(*(const MkColor *)field).text);
    case MK_OPTION_TEXTS:
    case MK_OPTION_DEFINITIONS: return mk_path("%s", ((const MkStrings *)field)->items[item]);
    case MK_OPTION_FOLDERS:
    case MK_OPTION_PATHS: return rebase_path(folder, ((const MkStrings *)field)->items[item]);
    case MK_OPTION_PATH: return rebase_path(folder, *(const char *const *)field);
    default: return mk_path("%s", *(const char *const *)field);
    }
}

void mk_options_write(const MkOptions *options, MkScope scope, const char *folder,
                      MkOptionWriter *write, MkBuffer *out) {
    for (const MkOption *option = mk_option_table; option->name; option++) {
        if (!options->given[option - mk_option_table] || !(option->scopes & scope) ||
            option->type == MK_OPTION_DOCUMENT)
            continue;
        const void *field = (const char *)options + option->offset;
        const size_t count =
            mk_option_is_repeatable(option) ? ((const MkStrings *)field)->count : 1;
        for (size_t i = 0; i < count; i++)
            write(option, format_value(option, field, i, folder).text, out);
    }
}
