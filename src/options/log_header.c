#include "options/log_header.h"

#include "base/source.h"

bool mk_options_take_header(MkOptions *options, const MkLog *log, MkArena *arena, MkDiag *diag) {
    const MkPath folder = mk_path_folder(log->path);
    MkOptions header = mk_options_default();
    for (size_t i = 0; i < MK_LENGTH(log->settings, MkLogSetting); i++) {
        const MkLogSetting *setting = &MK_ITEMS(log->settings, MkLogSetting)[i];
        const MkOptionSource source = {MK_IN_LOG, "", folder.text, setting->where, arena, diag};
        const MkOption *option = mk_option_find(setting->name, &source);
        if (!option || !mk_option_set(&header, option, setting->value, &source))
            return false;
    }
    if (!mk_options_overlay(&header, options, arena, diag))
        return false;
    *options = header;
    return mk_options_check(options, MK_IN_FILE(log->path), diag);
}

static MkPath spell(const MkOption *option, const void *field, size_t item) {
    const MkColor *color = field;
    const MkSize *size = field;
    MkPath text = {""};
    switch (option->type) {
    case MK_OPTION_FLAG: return mk_path("%s", *(const bool *)field ? "true" : "false");
    case MK_OPTION_INTEGER: return mk_path("%d", *(const int *)field);
    case MK_OPTION_NUMBER: return mk_path("%.15g", *(const double *)field);
    case MK_OPTION_CHOICE: return mk_path("%s", option->choices[*(const int *)field]);
    case MK_OPTION_CHOICES:
        return mk_path("%s", option->choices[__builtin_ctz(*(const unsigned *)field)]);
    case MK_OPTION_SIZE: return mk_path("%dx%d", size->width, size->height);
    case MK_OPTION_COLOR:
        return color->a ? mk_path("#%02x%02x%02x", color->r, color->g, color->b)
                        : mk_path("transparent");
    case MK_OPTION_TEXTS:
    case MK_OPTION_DEFINITIONS: return mk_path("%s", ((const MkStrings *)field)->items[item]);
    case MK_OPTION_FOLDERS: /* in full, because a log's paths are relative to wherever it ends up */
        return realpath(((const MkStrings *)field)->items[item], text.text) ? text : mk_path(".");
    default: return mk_path("%s", *(const char *const *)field);
    }
}

void mk_options_write_header(const MkOptions *options, MkBuffer *out) {
    for (const MkOption *option = mk_option_table; option->name; option++) {
        if (!options->given[option - mk_option_table] || !(option->scopes & MK_IN_LOG) ||
            option->type == MK_OPTION_DOCUMENT || mk_option_adjusts_camera(option) ||
            option->offset == offsetof(MkOptions, assignments))
            continue;
        const void *field = (const char *)options + option->offset;
        const size_t count =
            mk_option_is_repeatable(option) ? ((const MkStrings *)field)->count : 1;
        for (size_t i = 0; i < count; i++) {
            mk_buffer_printf(out, "option %s", option->name);
            mk_line_write_text(spell(option, field, i).text, out);
            mk_buffer_puts(out, "\n");
        }
    }
}
