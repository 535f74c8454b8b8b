#include "session/log/log_header.h"

#include "base/source.h"

bool mk_options_take_header(MkOptions *options, const MkLog *log, MkArena *arena, MkDiag *diag) {
    const MkPath folder = mk_path_folder(log->path);
    MkOptions header = mk_options_default();
    for (size_t i = 0; i < log->settings.count; i++) {
        const MkLogSetting *setting = &log->settings.items[i];
        const MkOptionSource source = {MK_IN_LOG, "",   folder.text, setting->where,
                                       arena,     diag, NULL};
        const MkOption *option = mk_option_find(setting->name, &source);
        if (!option || !mk_option_set(&header, option, setting->value, &source))
            return false;
    }
    if (!mk_options_overlay(&header, options, arena, diag))
        return false;
    *options = header;
    return mk_options_check(options, MK_IN_FILE(log->path), diag);
}

static void write_line(const MkOption *option, const char *value, MkBuffer *out) {
    if (mk_option_adjusts_camera(option) || option->offset == offsetof(MkOptions, assignments) ||
        option->offset == offsetof(MkOptions, size))
        return;
    mk_buffer_printf(out, "option %s", option->name);
    mk_line_write_text(value, out);
    mk_buffer_puts(out, "\n");
}

void mk_options_write_header(const MkOptions *options, MkBuffer *out) {
    mk_options_spell(options, MK_IN_LOG,
                     mk_path_folder(options->record ? options->record : "").text, write_line, out);
}
