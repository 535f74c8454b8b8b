/* What the harnesses share. tools/fuzz links each with libFuzzer, and the tests with replay.c. */
#pragma once

#include "base/path.h"
#include "import/lua/script.h"
#include "import/puppet.h"
#include "rig/pose.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A sink that formats each record, as the terminal would, and checks that nothing raw is left. */
MkDiag fuzz_diag(void);

/* A reader must fail if and only if it has said why. */
void fuzz_check_result(bool ok, const MkDiag *diag);

/* A file that holds the data, until the next call. */
const char *fuzz_file(const uint8_t *data, size_t size);

const MkScriptOptions *fuzz_script_options(void);
MkImportSettings fuzz_import_settings(void);
const MkRig *fuzz_humanoid(void);

/* Its angles must be within their ranges, and the rest finite. */
void fuzz_check_pose(const MkRig *rig, const MkPose *pose);
