/* Faults that show when one axis of one joint moves through its range, with all else at rest. */
#include "jobs/lint/checks.h"

#include "jobs/lint/solid.h"
#include "scene/framing.h"

enum {
    STEP_DEGREES = 6,
    MOST_STEPS = 30,          /* each way */
    JOINTS_TO_STEP_ASIDE = 3, /* a hand that hangs in a leg's way is no fault of the hip's */
};

/* Free axes times the square of the nodes. */
static const double MOST_WORK = 1e8;

/* A gap this share of the figure's size can be seen. */
static const float VISIBLE_GAP = 0.02F;

typedef struct Sweep {
    MkLinter *linter;
    MkSolid *rest, *moved; /* for each part */
    float gap;
    uint32_t joint;
    uint32_t holder; /* the free joint whose parts the limb hangs from, or MK_NONE for the root's */
    bool watches_joint; /* it is attached at rest, and has not been seen to part */
    bool watches_others;
} Sweep;

static uint32_t free_parent(const MkRig *rig, uint32_t joint) {
    do
        joint = rig->joints[joint].parent;
    while (joint != MK_NONE && !rig->joints[joint].is_free);
    return joint;
}

static bool has_parts(const MkRig *rig, uint32_t mover) {
    for (size_t part = 0; part < rig->part_count; part++)
        if (rig->parts[part].free_mover == mover)
            return true;
    return false;
}

static bool is_attached(const Sweep *sweep, const MkSolid *limb) {
    const MkRig *rig = sweep->linter->rig;
    for (size_t a = 0; a < rig->part_count; a++)
        for (size_t b = 0; mk_lint_moves(sweep->linter, sweep->joint, a) && b < rig->part_count;
             b++)
            if (rig->parts[b].free_mover == sweep->holder &&
                !mk_solids_are_apart(&limb[a], &sweep->rest[b], sweep->gap))
                return true;
    return false;
}

/* Counts the free joints that move the part and not the limb. */
static bool can_step_aside(const Sweep *sweep, size_t part) {
    const MkRig *rig = sweep->linter->rig;
    const uint32_t limb = rig->joints[sweep->joint].node;
    int count = 0;
    for (uint32_t joint = rig->parts[part].free_mover; joint != MK_NONE;
         joint = free_parent(rig, joint))
        count +=
            limb < rig->joints[joint].node || limb >= sweep->linter->ends[rig->joints[joint].node];
    return count >= JOINTS_TO_STEP_ASIDE;
}

/* Parts that touch at rest are meant to overlap, unless one sinks in past its middle. */
static bool collides(const Sweep *sweep, size_t mover, size_t obstacle) {
    const MkSolid *still = &sweep->rest[obstacle];
    if (!mk_solids_interpenetrate(&sweep->moved[mover], still) || can_step_aside(sweep, obstacle))
        return false;
    return mk_solids_are_apart(&sweep->rest[mover], still, 0) ||
           (mk_solid_holds(still, sweep->moved[mover].centre, MK_SOLID_CORE) &&
            !mk_solid_holds(still, sweep->rest[mover].centre, 1));
}

static bool find_collision(const Sweep *sweep, size_t *mover, size_t *obstacle) {
    const size_t count = sweep->linter->rig->part_count;
    for (*mover = 0; *mover < count; ++*mover)
        for (*obstacle = 0; mk_lint_moves(sweep->linter, sweep->joint, *mover) && *obstacle < count;
             ++*obstacle)
            if (!mk_lint_moves(sweep->linter, sweep->joint, *obstacle) &&
                collides(sweep, *mover, *obstacle))
                return true;
    return false;
}

static void try_value(Sweep *sweep, uint32_t dof, double value) {
    MkLinter *linter = sweep->linter;
    const MkRig *rig = linter->rig;
    if (!mk_linter_move(linter, dof, value)) {
        sweep->watches_joint = sweep->watches_others = false;
        return;
    }
    for (size_t part = 0; part < rig->part_count; part++)
        if (mk_lint_moves(linter, sweep->joint, part))
            sweep->moved[part] = mk_solid(&linter->moved.list.items[part]);

    const uint32_t node = rig->joints[sweep->joint].node;
    const MkPhrase when = mk_phrase("at %s = %.3g", mk_dof_key(rig, dof).text, value);
    if (sweep->watches_joint && !is_attached(sweep, sweep->moved)) {
        mk_lint_warning(
            linter, "limb-detaches", node,
            mk_phrase(
                "%s, the limb comes away from its parent" MK_CURE
                "translate the joint to where the two meet, and the limb away from the joint%s",
                when.text,
                rig->joint_frame == MK_JOINT_FRAME_OWN
                    ? "; or the script may be meant for --joint-frame parent"
                    : ""));
        sweep->watches_joint = false;
    }
    size_t mover = 0;
    size_t obstacle = 0;
    if (sweep->watches_others && find_collision(sweep, &mover, &obstacle)) {
        mk_lint_warning(
            linter, "limb-passes-through", node,
            mk_phrase("%s, '%s' passes through '%s'" MK_CURE "end the range before that angle",
                      when.text, mk_part_key(rig, mover).text, mk_part_key(rig, obstacle).text));
        sweep->watches_others = false;
    }
}

static void sweep_towards(Sweep *sweep, uint32_t dof, double to) {
    const MkDof *own = &sweep->linter->rig->dofs[dof];
    const double from = own->range.init;
    /* A distance has no natural step, so a slide takes as many as are allowed. */
    const int steps = own->kind == MK_DOF_SLIDE && to != from
                          ? MOST_STEPS
                          : (int)fmin(ceil(fabs(to - from) / STEP_DEGREES), MOST_STEPS);
    for (int step = 1; step <= steps && (sweep->watches_joint || sweep->watches_others); step++)
        try_value(sweep, dof, from + (to - from) * step / steps);
}

static void sweep_joint(Sweep *sweep, uint32_t index) {
    const MkRig *rig = sweep->linter->rig;
    const MkJoint *joint = &rig->joints[index];
    sweep->joint = index;
    sweep->holder = free_parent(rig, index);
    while (sweep->holder != MK_NONE && !has_parts(rig, sweep->holder))
        sweep->holder = free_parent(rig, sweep->holder);
    sweep->watches_joint = is_attached(sweep, sweep->rest);
    sweep->watches_others = true;
    if (!sweep->watches_joint && has_parts(rig, sweep->holder) && has_parts(rig, index))
        mk_lint_warning(sweep->linter, "limb-floats", joint->node,
                        mk_phrase("the limb of '%s' does not touch its parent at rest" MK_CURE
                                  "move it closer, and remember that it inherits every translation "
                                  "and scale above it",
                                  mk_joint_key(rig, index).text));
    for (uint32_t dof = joint->first_dof; dof < joint->first_dof + joint->dof_count; dof++) {
        sweep_towards(sweep, dof, rig->dofs[dof].range.min);
        sweep_towards(sweep, dof, rig->dofs[dof].range.max);
    }
}

bool mk_check_limbs(MkLinter *linter) {
    const MkRig *rig = linter->rig;
    if ((double)mk_rig_count_free_dofs(rig) * (double)rig->node_count * (double)rig->node_count >
        MOST_WORK) {
        mk_note(linter->diag, "limbs-unchecked", mk_rig_node_where(rig, 0),
                "the puppet is too large for its limbs to be swept through their ranges");
        return true;
    }
    const MkBox bounds = mk_figure_bounds(&linter->rest.list);
    Sweep sweep = {.linter = linter,
                   .gap = VISIBLE_GAP * glms_vec3_max(glms_vec3_sub(bounds.max, bounds.min))};
    sweep.rest = mk_alloc(2 * rig->part_count, sizeof *sweep.rest, linter->diag);
    if (!sweep.rest)
        return false;
    sweep.moved = sweep.rest + rig->part_count;
    for (size_t part = 0; part < rig->part_count; part++)
        sweep.rest[part] = mk_solid(&linter->rest.list.items[part]);
    for (uint32_t joint = 0; joint < rig->joint_count; joint++)
        if (rig->joints[joint].is_free)
            sweep_joint(&sweep, joint);

    free(sweep.rest);
    return true;
}
