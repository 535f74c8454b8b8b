#include "cli/command.h"

#include "formats/json_out.h"

void mk_print(MkBuffer *text, MkDiag *diag) {
    /* A report is still wanted after a failure, which would hold an output file back. */
    MkDiag printing = {.sink = diag->sink, .context = diag->context};
    if (!mk_output_write("-", text, &printing))
        diag->status = printing.status;
    mk_buffer_free(text);
}

bool mk_outputs_add_json(MkOutputs *outputs, const char *path, json_t *tree, MkDiag *diag) {
    MkBuffer text = {0};
    mk_json_write(tree, &text);
    const bool ok = mk_outputs_add(outputs, path, &text, diag);
    mk_buffer_free(&text);
    return ok;
}
