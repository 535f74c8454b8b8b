#include "base/records.h"

#include "base/text.h"

#include <string.h>

void mk_record_pack(void *buffer, const MkRecord *record) {
    const int numbers[] = {(int)record->severity, (int)record->status, record->where.line};
    mk_buffer_pack(buffer, numbers, sizeof numbers);
    mk_buffer_pack_text(buffer, record->code);
    mk_buffer_pack_text(buffer, record->where.file);
    mk_buffer_pack_text(buffer, record->where.key);
    mk_buffer_pack_text(buffer, record->cause);
    mk_buffer_pack_text(buffer, record->cure);
}

void mk_record_keep_cause(void *phrase, const MkRecord *record) {
    *(MkPhrase *)phrase =
        mk_phrase("%s%s%s", record->cause, *record->cure ? "; " : "", record->cure);
}

static const char *unpack_optional(MkBytes *cursor) {
    const MkBytes text = mk_unpack(cursor);
    return text.size > 0 ? text.data : NULL;
}

bool mk_record_unpack(MkBytes *cursor, MkRecord *record) {
    int numbers[3];
    if (!mk_unpack_into(cursor, numbers, sizeof numbers))
        return false;
    record->severity = (MkSeverity)numbers[0];
    record->status = (MkStatus)numbers[1];
    record->where.line = numbers[2];
    record->code = mk_unpack(cursor).data;
    record->where.file = unpack_optional(cursor);
    record->where.key = unpack_optional(cursor);
    record->cause = mk_unpack(cursor).data;
    record->cure = mk_unpack(cursor).data;
    return true;
}

void mk_records_emit(MkBytes packed, MkDiag *diag) {
    for (MkRecord record; mk_record_unpack(&packed, &record);)
        mk_diag_emit(diag, &record);
}

/* Appends the text escaped for a terminal, but keeps tabs and line ends. Lines after the first are
 * indented, so that none can be mistaken for a separate record. */
static void add_lines(MkBuffer *out, const char *text, const char *indent) {
    MkBuffer segment = {0};
    while (*text) {
        const size_t length = strcspn(text, "\t\n");
        mk_buffer_truncate(&segment, 0);
        mk_buffer_add(&segment, text, length);
        mk_escape(out, mk_buffer_text(&segment), MK_MARKUP_TERMINAL);
        text += length;
        if (*text) {
            mk_buffer_printf(out, "%c%s", *text, *text == '\n' ? indent : "");
            text++;
        }
    }
    mk_buffer_free(&segment);
    mk_buffer_puts(out, "\n");
}

void mk_record_format(const MkRecord *record, MkBuffer *out) {
    if (record->severity == MK_SEVERITY_PRINTED) {
        add_lines(out, record->cause, "");
        return;
    }
    const MkWhere where = record->where;
    const char *file = !where.file                    ? "manikin"
                       : strcmp(where.file, "-") == 0 ? "stdin"
                                                      : where.file;
    mk_escape(out, file, MK_MARKUP_TERMINAL);
    if (where.line > 0)
        mk_buffer_printf(out, ":%d", where.line);
    mk_buffer_printf(out, ": %s: ", mk_severity_name(record->severity));
    if (where.key) {
        mk_escape(out, where.key, MK_MARKUP_TERMINAL);
        mk_buffer_puts(out, ": ");
    }
    add_lines(out, record->cause, "    ");
    if (*record->cure) {
        mk_buffer_puts(out, "  ");
        add_lines(out, record->cure, "  ");
    }
}
