/* The build runs this program to write the man page, the shell completions and the JSON schemas. It
 * is not installed.
 *
 * Usage: manikin-manual man | bash | zsh | DEFINITION FILE */
#include "documents/json/document.h"
#include "documents/json/json_out.h"
#include "frontends/cli/program.h"
#include "frontends/manual/manual.h"

static void dispatch(char *const *arguments, MkDiag *diag) {
    static const char *const names[] = {"man", "bash", "zsh", NULL};
    static void (*const writers[])(MkBuffer *) = {mk_write_man_page, mk_write_bash_completion,
                                                  mk_write_zsh_completion};
    const int index = arguments[0] ? mk_word_index(names, arguments[0]) : -1;
    MkBuffer text = {0};
    if (index >= 0) {
        writers[index](&text);
    } else if (arguments[0] && arguments[1]) {
        json_t *definitions = mk_document_load(arguments[1], MK_SOURCE_SUITE, NULL, diag);
        if (definitions)
            mk_json_write(mk_schema_of(arguments[0], definitions), &text);
    } else {
        mk_fail(diag, "bad-usage", MK_NOWHERE,
                "name what to write" MK_CURE "man, bash, zsh, or a definition and its file");
    }
    mk_print(&text, diag);
}

int main(int argc, char **argv) {
    return mk_program_run(argc, argv, dispatch);
}
