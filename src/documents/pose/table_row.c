#include "documents/pose/table_row.h"

#include "base/limits.h"

#include <string.h>

/* libcsv grows its buffer by a fixed step, which is 128 bytes unless it is set. */
enum { CELL_BUFFER_STEP = 1 << 16 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

void mk_row_init(MkRow *row, char delimiter) {
    *row = (MkRow){.is_complete = true};
    csv_init(&row->parser, 0);
    csv_set_delim(&row->parser, (unsigned char)delimiter);
    csv_set_blk_size(&row->parser, CELL_BUFFER_STEP);
}

void mk_row_free(MkRow *row) {
    csv_free(&row->parser);
    mk_buffer_free(&row->text);
    mk_array_free(&row->starts);
}

static void add_cell(void *text, size_t size, void *context) {
    MkRow *row = context;
    row->is_too_wide = mk_row_width(row) == MK_MAX_COLUMNS;
    const size_t start = row->text.size;
    if (!row->is_too_wide && mk_buffer_add(&row->text, size > 0 ? text : "", size) &&
        mk_buffer_add(&row->text, "", 1))
        mk_array_push(&row->starts, start);
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    ((MkRow *)context)->is_complete = true;
}

/* A strict parser stops before a stray quote, and a lenient one takes it for text. Going on with
 * the second where the first stops both reads such a row and tells that it has one. */
static bool parse(MkRow *row, const char *text, size_t size) {
    csv_set_opts(&row->parser, CSV_STRICT);
    const size_t parsed = csv_parse(&row->parser, text, size, add_cell, end_row, row);
    if (parsed == size)
        return true;
    row->has_stray_quote = true;
    csv_set_opts(&row->parser, 0);
    return csv_parse(&row->parser, text + parsed, size - parsed, add_cell, end_row, row) ==
           size - parsed;
}

bool mk_row_add_line(MkRow *row, const char **text) {
    const char *line = *text;
    const char *end = strchrnul(line, '\n');
    *text = end + (*end != '\0');
    if (row->is_complete) {
        mk_buffer_truncate(&row->text, 0);
        row->starts.count = 0;
        *row = (MkRow){.parser = row->parser, .text = row->text, .starts = row->starts};
        /* Files that were joined end to end keep their marks. */
        if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            line += strlen(BYTE_ORDER_MARK);
        row->is_complete = line + strspn(line, " \t") == end;
    }
    row->lines++;
    row->bytes += (size_t)(end - line) + 1;
    return row->is_complete || (parse(row, line, (size_t)(end - line)) && parse(row, "\n", 1) &&
                                !row->text.failed && !row->starts.failed);
}
