#include "pipeline/options/options.h"

#include "base/pool.h"
#include "base/suggest.h"

#include <string.h>

MkOptions mk_options_default(void) {
    return (MkOptions){
        .load.import.script = {.seconds = MK_DEFAULT_SCRIPT_SECONDS,
                               .memory_mib = MK_DEFAULT_SCRIPT_MIB},
        .load.import.rig = {.max_nodes = MK_DEFAULT_MAX_NODES},
        .size = {1024, 768},
        .cell = {256, 256},
        .style = {.light = 1},
        .passes = 1U << MK_PASS_COLOR,
        .gl = {.device = -1},
        .tolerance = MK_USUAL_TOLERANCE,
    };
}

bool mk_options_given(const MkOptions *options, size_t offset) {
    for (size_t i = 0; mk_option_table[i].name; i++)
        if (options->given[i] && mk_option_table[i].offset == offset)
            return true;
    return false;
}

void mk_options_forget(MkOptions *options, size_t offset) {
    for (size_t i = 0; mk_option_table[i].name; i++)
        options->given[i] &= mk_option_table[i].offset != offset;
}

MkStyle mk_options_style(const MkOptions *options, MkLook usual) {
    return mk_options_style_for_pass(options, usual, (MkPass)__builtin_ctz(options->passes));
}

MkStyle mk_options_style_for_pass(const MkOptions *options, MkLook usual, MkPass pass) {
    const MkStyle look =
        mk_style_of_look(MK_GIVEN(options, style.look) ? options->style.look : usual);
    MkStyle style = options->style;
    style.look = look.look;
    if (!MK_GIVEN(options, style.background))
        style.background = look.background;
    if (!MK_GIVEN(options, style.aa))
        style.aa = look.aa;
    if (!MK_GIVEN(options, style.spheres))
        style.spheres = look.spheres;
    return mk_style_for_pass(style, pass);
}

MkTolerance mk_options_tolerance(const MkOptions *options) {
    MkTolerance tolerance = options->tolerance;
    if (MK_GIVEN(options, tolerance.color))
        tolerance.alpha = tolerance.color;
    else if (options->passes == 1U << MK_PASS_ID)
        tolerance.color = 0; /* part numbers are not near each other */
    /* Whoever allows a number of pixels means them wherever they lie. */
    if (MK_GIVEN(options, tolerance.max_pixels) && !MK_GIVEN(options, tolerance.max_cluster))
        tolerance.max_cluster = tolerance.max_pixels;
    return tolerance;
}

size_t mk_options_jobs(const MkOptions *options) {
    return options->jobs > 0 ? (size_t)options->jobs : mk_usable_cores();
}

const char *mk_options_clip(const MkOptions *options) {
    return options->clips.count > 0 ? options->clips.items[options->clips.count - 1] : NULL;
}

MkTimeSettings mk_options_pacing(const MkOptions *options) {
    return (MkTimeSettings){{options->from, MK_GIVEN(options, from)},
                            {options->to, MK_GIVEN(options, to)},
                            {options->fps, options->fps > 0},
                            {options->count, options->count > 0}};
}

const MkOption *mk_option_find(const char *name, const MkOptionSource *source) {
    const MkPhrase written = mk_phrase("%s%s", source->dashes, name);
    MkSuggester suggester = mk_suggester(name);
    bool known_elsewhere = false;
    for (const char *const *key = source->other_keys; key && *key; key++)
        mk_suggester_offer(&suggester, *key);
    for (const MkOption *option = mk_option_table; option->name; option++) {
        const bool same = strcmp(option->name, name) == 0;
        if (!(option->scopes & source->scope))
            known_elsewhere |= same;
        else if (same)
            return option;
        else
            mk_suggester_offer(&suggester, option->name);
    }
    const bool means_cell = source->scope == MK_FOR_SHEET && strcmp(name, "size") == 0;
    const MkPhrase cure =
        means_cell ? mk_phrase("a sheet's size follows from --cell and --columns")
        : suggester.distance != SIZE_MAX
            ? mk_phrase("did you mean '%s%s'?", source->dashes, suggester.nearest.text)
            : mk_phrase("each command's --help lists its options");
    if (known_elsewhere)
        mk_fail(source->diag, "unknown-option", source->where,
                "the option '%s' does not apply here" MK_CURE "%s", written.text, cure.text);
    else
        mk_fail(source->diag, "unknown-option", source->where, "unknown option '%s'" MK_CURE "%s",
                written.text, cure.text);
    return NULL;
}

bool mk_options_check(const MkOptions *options, MkWhere where, MkDiag *diag) {
    if (options->json && options->dot)
        return mk_fail(diag, "bad-usage", where,
                       "--json and --dot are two forms of the same output" MK_CURE "choose one");
    const char *clip = mk_options_clip(options);
    if (options->record && ((clip && strcmp(clip, "-") == 0) ||
                            (options->load.schedule && strcmp(options->load.schedule, "-") == 0)))
        return mk_fail(diag, "bad-usage", where,
                       "a log cannot name what came from stdin, so it would not replay" MK_CURE
                       "save the clip or schedule to a file");
    if (options->gl.backend == MK_BACKEND_OSMESA && options->gl.device >= 0)
        return mk_fail(diag, "bad-usage", where,
                       "OSMesa has no devices to choose from" MK_CURE
                       "leave out --device, or use --backend egl");
    if ((options->passes & (options->passes - 1)) && !options->frames)
        return mk_fail(diag, "bad-usage", where,
                       "one picture holds one pass" MK_CURE
                       "name one with --pass; 'sheet --frames' takes several");
    return true;
}
