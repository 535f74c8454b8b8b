#include "frontends/cli/command.h"

#include "documents/json/json_out.h"
#include "import/assets/decoder.h"
#include "render/painting/environment.h"
#include "render/painting/probe.h"

static void write_decoders(MkBuffer *out) {
    mk_buffer_puts(out, "\n");
    for (MkDecoder decoder = 0; decoder < MK_DECODER_COUNT; decoder++) {
        const MkDecoderState *state = mk_decoder_load(decoder);
        if (state->library)
            mk_buffer_printf(out, "%-16s is there, for %s\n", state->name, state->purpose);
        else
            mk_buffer_printf(out, "%-16s is missing, for %s: %s\n%-16s %s\n", state->name,
                             state->purpose, state->problem.text, "", state->cure.text);
    }
}

static void write_text(const MkBackendProbe *probes, size_t count, const MkBackendProbe *chosen,
                       MkBuffer *out) {
    for (const MkBackendProbe *probe = probes; probe < probes + count; probe++) {
        mk_buffer_printf(out, "%-16s ", mk_attempt_name(probe->attempt).text);
        if (probe->works && !mk_backend_uses_gl(probe->attempt.backend))
            mk_buffer_printf(out, "works: %s\n", probe->renderer.text);
        else if (probe->works)
            mk_buffer_printf(out, "works: %s, OpenGL %s\n", probe->renderer.text,
                             probe->version.text);
        else
            mk_buffer_printf(out, "fails: %s\n%-16s %s\n", probe->problem.text, "",
                             probe->cure.text);
    }
    write_decoders(out);
    if (chosen)
        mk_buffer_printf(out, "\nPictures will be drawn by %s.\n",
                         mk_attempt_name(chosen->attempt).text);
}

static json_t *probe_to_json(const MkBackendProbe *probe) {
    const MkBackendChoice attempt = probe->attempt;
    const bool works = probe->works;
    return json_pack("{ss ss so sb so so so so}", "name", mk_attempt_name(attempt).text, "backend",
                     mk_backend_names[attempt.backend], "device",
                     attempt.device >= 0 ? json_integer(attempt.device) : json_null(), "works",
                     works, "renderer", mk_json_text(works ? probe->renderer.text : NULL),
                     "version", mk_json_text(works ? probe->version.text : NULL), "problem",
                     mk_json_text(works ? NULL : probe->problem.text), "cure",
                     mk_json_text(works ? NULL : probe->cure.text));
}

static json_t *decoders_to_json(void) {
    json_t *list = json_array();
    for (MkDecoder decoder = 0; decoder < MK_DECODER_COUNT; decoder++) {
        const MkDecoderState *state = mk_decoder_load(decoder);
        const bool works = state->library != NULL;
        list = mk_json_append(list,
                              json_pack("{ss sb so so}", "name", state->name, "works", works,
                                        "problem", mk_json_text(works ? NULL : state->problem.text),
                                        "cure", mk_json_text(works ? NULL : state->cure.text)));
    }
    return list;
}

static void write_json(const MkBackendProbe *probes, size_t count, const MkBackendProbe *chosen,
                       MkBuffer *out) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = mk_json_append(list, probe_to_json(&probes[i]));
    mk_json_write(json_pack("{so so so}", "backends", list, "chosen",
                            mk_json_text(chosen ? mk_attempt_name(chosen->attempt).text : NULL),
                            "decoders", decoders_to_json()),
                  out);
}

static void run(const MkInvocation *invocation) {
    const MkBackendChoice choice = invocation->options->workers.renderer;
    if (!mk_environment_check(choice, invocation->diag))
        return;
    size_t count = 0;
    MkBackendProbe *probes = mk_backends_probe(choice, &count, invocation->diag);
    if (!probes)
        return;
    const MkBackendProbe *chosen = NULL;
    for (size_t i = 0; i < count && !chosen; i++)
        chosen = probes[i].works ? &probes[i] : NULL;

    MkBuffer text = {0};
    (invocation->options->console.json ? write_json : write_text)(probes, count, chosen, &text);
    mk_print(&text, invocation->diag);
    if (!chosen)
        mk_fail_machine(invocation->diag, "no-gl", MK_NOWHERE, "%s" MK_CURE "%s",
                        mk_backend_failure(choice),
                        count == 1 ? probes->cure.text : mk_backend_cure(choice).text);
    else if (choice.backend == MK_BACKEND_AUTO && !mk_backend_uses_gl(chosen->attempt.backend))
        mk_backends_note_fallback(invocation->diag);
    free(probes);
}

const MkCommand mk_doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Try each back end, device and decoder, and say how to mend those that fail",
    .examples = "  manikin doctor\n"
                "  manikin doctor --backend egl --json\n",
    .scope = MK_FOR_DOCTOR,
    .run = run,
};
