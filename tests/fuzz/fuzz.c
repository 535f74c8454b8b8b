#include "fuzz.h"

#include "base/output.h"
#include "base/records.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void check_record(void *context, const MkRecord *record) {
    MkBuffer text = {0};
    mk_record_format(record, &text);
    if (strpbrk(mk_buffer_text(&text), "\a\b\r\033"))
        abort();
    mk_buffer_free(&text);
}

MkDiag fuzz_diag(void) {
    return (MkDiag){.sink = check_record};
}

void fuzz_check_result(bool ok, const MkDiag *diag) {
    if (ok != mk_diag_can_continue(diag))
        abort();
}

const char *fuzz_file(const uint8_t *data, size_t size) {
    static int file = -1;
    static MkPath path;
    if (file >= 0)
        close(file);
    file = memfd_create("input", 0);
    if (!mk_write_all(file, data, size))
        abort();
    path = mk_path("/proc/self/fd/%d", file);
    return path.text;
}

const MkScriptOptions *fuzz_script_options(void) {
    static const MkScriptOptions options = {.seconds = 5, .memory_mib = 64};
    return &options;
}

MkImportSettings fuzz_import_settings(void) {
    return (MkImportSettings){.script = *fuzz_script_options(), .rig.max_nodes = 1000};
}

const MkRig *fuzz_humanoid(void) {
    static MkAssetCache cache;
    static MkRig *rig;
    const MkImportSettings settings = fuzz_import_settings();
    if (!rig)
        rig = mk_import_puppet("@humanoid", &settings, &cache, &(MkDiag){0});
    return rig;
}

void fuzz_check_pose(const MkRig *rig, const MkPose *pose) {
    for (size_t i = 0; i < rig->dof_count; i++)
        if (!mk_range_holds(rig->dofs[i].range, mk_pose_value(pose, rig, i)))
            abort();
    if (!glms_vec3_isvalid(pose->position) || !(fabsf(mk_quat_norm(pose->orientation) - 1) < 1e-3F))
        abort();
}
