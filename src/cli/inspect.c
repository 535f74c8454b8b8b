#include "cli/command.h"

#include "formats/outline.h"

static void run(const MkInvocation *invocation) {
    const MkOptions *options = invocation->options;
    MkRig *rig = mk_script_load(invocation->operands.items[0], &options->script, &options->rig,
                                invocation->diag);
    if (rig && mk_diag_may_go_on(invocation->diag)) {
        MkBuffer text = {0};
        if (options->json)
            mk_outline_write_json(rig, &text);
        else if (options->dot)
            mk_outline_write_dot(rig, &text);
        else
            mk_outline_write_text(rig, &text);
        mk_print(&text, invocation->diag);
    }
    mk_rig_free(rig);
}

const MkCommand mk_inspect_command = {
    .name = "inspect",
    .operands = "PUPPET",
    .summary = "List a puppet's tree, parts, joint keys and ranges",
    .examples = "  manikin inspect @humanoid\n"
                "  manikin inspect puppet.lua --json\n"
                "  manikin inspect puppet.lua --dot | dot -Tsvg > tree.svg\n",
    .least_operands = 1,
    .most_operands = 1,
    .scope = MK_FOR_INSPECT,
    .run = run,
};
