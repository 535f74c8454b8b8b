#include "import/lua/script.h"

#include "base/child.h"
#include "import/lua/bindings.h"
#include "import/lua/errors.h"
#include "import/lua/interpreter.h"
#include "import/lua/to_json.h"

/* The parent waits this long past the deadline, because the child usually notices the deadline
 * itself and can then report which line was running. */
static const double GRACE_SECONDS = 0.5;

typedef struct Job {
    const char *path;
    const MkBuffer *text;
    const MkScriptOptions *options;
    lua_CFunction take_result; /* writes the script's result into the sandbox's reply */
} Job;

static bool run_in_child(void *context, MkBuffer *reply, MkDiag *diag) {
    const Job *job = context;
    MkSandbox sandbox = {.path = job->path,
                         .text = job->text,
                         .options = job->options,
                         .reply = reply,
                         .diag = diag};
    return mk_sandbox_run(&sandbox, mk_bindings_open, job->take_result);
}

static bool run(Job job, MkBuffer *reply, MkDiag *diag) {
    const MkChildResult result =
        mk_child_run(run_in_child, &job, job.options->seconds + GRACE_SECONDS, reply, diag);
    if (result == MK_CHILD_TIMED_OUT)
        mk_report_script_timeout(MK_IN_FILE(job.path), job.options, diag);
    if (result == MK_CHILD_DIED)
        mk_fail(diag, "script-died", MK_IN_FILE(job.path),
                "the process that ran the script died" MK_CURE
                "look for very deep recursion, or a lack of memory");
    return result == MK_CHILD_REPLIED;
}

static json_t *tree_of(const MkBuffer *reply, MkDiag *diag) {
    json_t *tree = json_loadb(reply->data, reply->size, JSON_DECODE_INT_AS_REAL, NULL);
    if (!tree)
        mk_fail_memory(diag);
    return tree;
}

bool mk_script_run(const char *path, const MkBuffer *text, const MkScriptOptions *options,
                   MkBlueprint *blueprint, MkBuffer *stage, MkDiag *diag) {
    MkBuffer reply = {0};
    const bool ran = run(
        (Job){path, text, options, stage ? mk_bindings_take_root_or_stage : mk_bindings_take_root},
        &reply, diag);
    /* A packed blueprint starts with a small size, never with a brace, so a brace means JSON. */
    if (ran && stage && reply.data[0] == '{') {
        *stage = reply;
        return true;
    }
    const bool ok = ran && mk_blueprint_unpack(blueprint, mk_buffer_bytes(&reply), diag);
    mk_buffer_free(&reply);
    return ok;
}

json_t *mk_script_evaluate(const char *path, const MkBuffer *text, const MkScriptOptions *options,
                           MkDiag *diag) {
    MkBuffer reply = {0};
    json_t *tree =
        run((Job){path, text, options, mk_take_json}, &reply, diag) ? tree_of(&reply, diag) : NULL;
    mk_buffer_free(&reply);
    return tree;
}
