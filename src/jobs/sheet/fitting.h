/* Completes a loaded plan. This poses the scene for every pose, which is slow, so it is separate
 * from loading: a sheet that is too large can be refused first. */
#pragma once

#include "jobs/sheet/plan.h"

/* Chooses every figure's cameras. If the plan writes frames, this also sets its identity, from the
 * same posed scenes. */
bool mk_plan_fit(MkPlan *plan, MkDiag *diag);
