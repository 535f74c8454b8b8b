#include "pipeline/options/arguments.h"

#include <string.h>

enum { HELP_COLUMN = 30, HELP_WIDTH = 80 };

static const MkOption *find_letter(char letter, const MkOptionSource *source) {
    for (const MkOption *option = mk_option_table; option->name; option++)
        if (option->letter == letter && (option->scopes & source->scope))
            return option;
    mk_fail(source->diag, "unknown-option", MK_NOWHERE,
            "unknown option '-%c'" MK_CURE "each command's --help lists its options", letter);
    return NULL;
}

/* Parses the option at `*next` and its value, and advances `*next` past them. */
static bool parse_option(char *const **next, MkOptions *options, const MkOptionSource *source) {
    const char *word = *(*next)++;
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word, "=") : 2;
    const MkOption *option =
        is_long ? mk_option_find(mk_phrase("%.*s", (int)length - 2, word + 2).text, source)
                : find_letter(word[1], source);
    if (!option)
        return false;
    const char *value = word[length] ? word + length + is_long : NULL;
    if (!value && option->type != MK_OPTION_FLAG && **next)
        value = *(*next)++;
    return mk_option_set(options, option, value, source);
}

static bool read_environment(MkOptions *options, MkOptionSource source) {
    const char *backend = getenv("MANIKIN_BACKEND");
    if (!backend || !*backend || !(source.scope & mk_scopes_that_draw))
        return true;
    const MkOption *option = mk_option_find("backend", &source);
    if (options->given[option - mk_option_table] ||
        options->workers.renderer.device != MK_NO_DEVICE)
        return true;
    source.where.key = "MANIKIN_BACKEND";
    return mk_option_set(options, option, backend, &source);
}

bool mk_arguments_parse(char *const *arguments, MkScope scope, MkOptions *options,
                        MkStrings *operands, MkArena *arena, MkDiag *diag) {
    const MkOptionSource source = {.scope = scope, .dashes = "--", .arena = arena, .diag = diag};
    size_t count = 0;
    while (arguments[count])
        count++;
    const char **items = mk_arena_alloc(arena, count, sizeof *items, diag);
    *operands = (MkStrings){items, 0};
    bool ok = items != NULL;
    for (bool options_ended = false; ok && *arguments;) {
        const char *word = *arguments;
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            items[operands->count++] = *arguments++;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            arguments++;
        } else {
            ok = parse_option(&arguments, options, &source);
        }
    }
    return ok && read_environment(options, source);
}

static void write_wrapped(const char *text, size_t column, MkBuffer *out) {
    if (column + 2 > HELP_COLUMN) {
        mk_buffer_puts(out, "\n");
        column = 0;
    }
    while (*text) {
        size_t length = strlen(text);
        if (length > HELP_WIDTH - HELP_COLUMN)
            for (length = HELP_WIDTH - HELP_COLUMN; text[length] != ' ';)
                length--;
        mk_buffer_printf(out, "%*s%.*s\n", (int)(HELP_COLUMN - column), "", (int)length, text);
        text += length + (text[length] == ' ');
        column = 0;
    }
}

MkPhrase mk_option_usage(const MkOption *option) {
    MkPhrase usage = mk_phrase("--%s%s%s", option->name, option->value ? " " : "",
                               option->value ? option->value : "");
    for (size_t i = 0; !option->value && option->choices && option->choices[i]; i++)
        usage = mk_phrase("%s%c%s", usage.text, i == 0 ? ' ' : '|', option->choices[i]);
    return usage;
}

static void write_option(const MkOption *option, MkBuffer *out) {
    const size_t start = out->size;
    mk_buffer_puts(out, option->letter ? mk_phrase("  -%c, ", option->letter).text : "      ");
    mk_buffer_puts(out, mk_option_usage(option).text);
    write_wrapped(option->help, out->size - start, out);
}

void mk_arguments_write_help(MkScope scope, MkBuffer *out) {
    const char *heading = NULL;
    for (const MkOption *option = mk_option_table; option->name; option++) {
        if (option->group)
            heading = option->group;
        if (!(option->scopes & scope))
            continue;
        if (heading)
            mk_buffer_printf(out, "\n%s:\n", heading);
        heading = NULL;
        write_option(option, out);
    }
}
