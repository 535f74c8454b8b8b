/* The three groups of checks, each in the file of its name. They return false only if memory runs
 * out. */
#pragma once

#include "jobs/lint/linter.h"

void mk_check_course_rules(MkLinter *linter);
bool mk_check_structure(MkLinter *linter);
bool mk_check_limbs(MkLinter *linter);
