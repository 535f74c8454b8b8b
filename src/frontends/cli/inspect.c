#include "frontends/cli/command.h"

#include "documents/json/json_out.h"
#include "documents/report/outline.h"
#include "documents/report/world_state.h"
#include "documents/stage/world_file.h"

static void write_rig(const MkRig *rig, const MkOptions *options, MkBuffer *text) {
    (options->console.json  ? mk_outline_write_json
     : options->console.dot ? mk_outline_write_dot
                            : mk_outline_write_text)(rig, text);
}

static void write_stage(const MkWorld *world, const MkOptions *options, MkBuffer *text) {
    const double time = MK_VALUE_OR(options->shot.pose.time, world->span.from);
    if (options->console.json)
        mk_json_write(mk_stage_to_json(world, time), text);
    else if (!options->console.dot)
        mk_stage_write_text(world, time, text);
    /* The first puppet is the stage's own empty root, so it is skipped. */
    for (size_t i = 1; options->console.dot && i < world->puppets.count; i++)
        mk_outline_write_dot(world->puppets.items[i]->rig, text);
}

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    MkWorld *world =
        mk_world_load(invocation->operands.items[0], &options->shot.load, NULL, invocation->diag);
    if (world && mk_diag_can_continue(invocation->diag)) {
        MkBuffer text = {0};
        if (world->is_stage)
            write_stage(world, options, &text);
        else
            write_rig(world->rig, options, &text);
        mk_print(&text, invocation->diag);
    }
    mk_world_free(world);
}

const MkCommand mk_inspect_command = {
    .name = "inspect",
    .operands = "PUPPET",
    .summary = "List a puppet's parts, joints and clips, or what a stage's actors do",
    .examples = "  manikin inspect @humanoid\n"
                "  manikin inspect puppet.lua --json\n"
                "  manikin inspect @meeting --time 6\n"
                "  manikin inspect puppet.lua --dot | dot -Tsvg > tree.svg\n",
    .min_operands = 1,
    .max_operands = 1,
    .scope = MK_FOR_INSPECT,
    .run = run,
};
