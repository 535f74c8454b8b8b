#include "cli/command.h"

#include "formats/json_out.h"
#include "shot/checkup.h"

static void write_text(const MkCheckup *checkups, size_t count, const MkCheckup *chosen,
                       MkBuffer *out) {
    for (const MkCheckup *checkup = checkups; checkup < checkups + count; checkup++) {
        mk_buffer_printf(out, "%-16s ", mk_attempt_name(checkup->attempt).text);
        if (checkup->works)
            mk_buffer_printf(out, "works: %s, OpenGL %s\n", checkup->renderer.text,
                             checkup->version.text);
        else
            mk_buffer_printf(out, "fails: %s\n%-16s %s\n", checkup->problem.text, "",
                             checkup->cure.text);
    }
    if (chosen)
        mk_buffer_printf(out, "\nPictures will be drawn by %s.\n",
                         mk_attempt_name(chosen->attempt).text);
}

static json_t *checkup_to_json(const MkCheckup *checkup) {
    const MkBackendChoice attempt = checkup->attempt;
    const bool works = checkup->works;
    return json_pack("{ss ss so sb so so so so}", "name", mk_attempt_name(attempt).text, "backend",
                     mk_backend_name(attempt.backend), "device",
                     attempt.device >= 0 ? json_integer(attempt.device) : json_null(), "works",
                     works, "renderer", mk_json_text(works ? checkup->renderer.text : NULL),
                     "version", mk_json_text(works ? checkup->version.text : NULL), "problem",
                     mk_json_text(works ? NULL : checkup->problem.text), "cure",
                     mk_json_text(works ? NULL : checkup->cure.text));
}

static void write_json(const MkCheckup *checkups, size_t count, const MkCheckup *chosen,
                       MkBuffer *out) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = mk_json_append(list, checkup_to_json(&checkups[i]));
    mk_json_write(json_pack("{so so}", "backends", list, "chosen",
                            mk_json_text(chosen ? mk_attempt_name(chosen->attempt).text : NULL)),
                  out);
}

static void run(const MkInvocation *invocation) {
    const MkBackendChoice choice = invocation->options->gl;
    size_t count = 0;
    MkCheckup *checkups = mk_checkups_run(choice, &count, invocation->diag);
    if (!checkups)
        return;
    const MkCheckup *chosen = NULL;
    for (size_t i = 0; i < count && !chosen; i++)
        chosen = checkups[i].works ? &checkups[i] : NULL;

    MkBuffer text = {0};
    (invocation->options->json ? write_json : write_text)(checkups, count, chosen, &text);
    mk_print(&text, invocation->diag);
    if (!chosen)
        mk_fail_machine(invocation->diag, "no-gl", MK_NOWHERE,
                        "no OpenGL back end works" MK_CURE "%s",
                        count == 1 ? checkups->cure.text : mk_backend_cure(choice.backend));
    free(checkups);
}

const MkCommand mk_doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Try each back end and device, and say how to mend those that fail",
    .examples = "  manikin doctor\n"
                "  manikin doctor --backend egl --json\n",
    .scope = MK_FOR_DOCTOR,
    .run = run,
};
