#include "documents/pose/table_checks.h"

#include <ctype.h>
#include <string.h>

#define QUOTE_CURE "put the whole cell in quotes, and write a quote within it as two"
#define DECIMAL_CURE "write decimals with a point, and no thousands separator"
#define LONG_ROW                                                                                   \
    "the row has more cells than the heading, so a decimal comma may have split a number" MK_CURE  \
    "write decimals with a point, and give each row as many cells as the heading"

static MkWhere at_line(const MkTableChecks *checks, int line) {
    return (MkWhere){.file = checks->path, .line = line};
}

bool mk_table_check_syntax(const MkTableChecks *checks, const MkRow *row, int line) {
    const MkWhere where = at_line(checks, line);
    if (row->is_too_wide)
        return mk_fail(checks->diag, "bad-table", where,
                       "a row may have at most %d cells" MK_CURE "give the poses as JSON Lines",
                       MK_MAX_COLUMNS);
    if (row->lines > 1 && row->has_stray_quote)
        return mk_fail(
            checks->diag, "bad-table", where,
            "a quote is not closed, so it joins this row to the next" MK_CURE QUOTE_CURE);
    return row->lines == 1 || row->bytes <= MK_MAX_DOCUMENT_BYTES ||
           mk_fail(checks->diag, "bad-table", where,
                   "a quote is not closed within %zu MiB" MK_CURE QUOTE_CURE,
                   MK_MAX_DOCUMENT_BYTES / MK_MIB);
}

/* Returns whether a number follows one of the separators, and runs to another or to the end. */
static bool holds_values(const char *cell, const char *separators) {
    for (cell += strcspn(cell, separators); *cell; cell += strcspn(cell, separators)) {
        cell++;
        const int length = (int)strcspn(cell, separators);
        if (length > 0 && mk_cell_is_number(mk_phrase("%.*s", length, cell).text))
            return true;
    }
    return false;
}

static bool check_quoted_cells(const MkTableChecks *checks, const MkRow *row, MkWhere where,
                               size_t width) {
    const bool may_have_lost_cells = row->has_stray_quote && mk_row_width(row) < width;
    for (size_t i = 0; (may_have_lost_cells || row->lines > 1) && i < mk_row_width(row); i++) {
        const char *cell = mk_row_cell(row, i);
        if (!strchr(cell, checks->delimiter))
            continue;
        if (may_have_lost_cells)
            return mk_fail(checks->diag, "bad-table", where,
                           "a stray quote joins several cells into '%.40s'" MK_CURE QUOTE_CURE,
                           cell);
        if (strchr(cell, '\n') && holds_values(cell, (char[]){checks->delimiter, '\n', '\0'}))
            mk_warn(checks->diag, "rows-in-quotes", where,
                    "quotes make one pose of %d lines that look like rows" MK_CURE
                    "remove the quotes if each line is a pose",
                    row->lines);
    }
    return true;
}

static bool may_have_split_number(const MkRow *row) {
    for (size_t i = 1; i < mk_row_width(row); i++) {
        const char *whole = mk_row_cell(row, i - 1);
        const char *fraction = mk_row_cell(row, i);
        if (!strpbrk(whole, ".,") && !strpbrk(fraction, ".,") &&
            isdigit((unsigned char)*fraction) && mk_cell_is_number(whole) &&
            mk_cell_is_number(fraction))
            return true;
    }
    return false;
}

/* People leave out empty cells at the end of a row, so a short one is read. A single cell is more
 * likely a footnote, or a row of another kind of table. */
static bool check_short_row(MkTableChecks *checks, const MkRow *row, MkWhere where, size_t width) {
    const char *first = mk_row_cell(row, 0);
    if (mk_row_width(row) == 1 && !mk_cell_is_number(first)) {
        if (holds_values(first, ",;\t"))
            return mk_fail(checks->diag, "bad-table", where,
                           "'%.40s' is not parted as the heading is" MK_CURE
                           "use one delimiter throughout, and no quotes around a whole row",
                           first);
        mk_warn(checks->diag, "short-row", where,
                "'%.40s' stands alone, and is drawn as a pose at rest" MK_CURE
                "delete it if it is a note, or else give it its empty cells",
                first);
    } else if (!checks->has_short_row) {
        checks->has_short_row = true;
        mk_note(checks->diag, "short-row", where,
                "the row has %zu of the heading's %zu cells, so the last %s taken as empty" MK_CURE
                "check that this and any other short rows lack no cell in the middle",
                mk_row_width(row), width, width - mk_row_width(row) == 1 ? "is" : "ones are");
    }
    return true;
}

bool mk_table_check_shape(MkTableChecks *checks, const MkRow *row, int line, size_t width) {
    const MkWhere where = at_line(checks, line);
    checks->has_full_row |= mk_row_width(row) == width;
    if (mk_row_width(row) > width && checks->delimiter == ',' && !checks->first_long_row &&
        may_have_split_number(row))
        checks->first_long_row = line;
    return check_quoted_cells(checks, row, where, width) &&
           (mk_row_width(row) >= width || check_short_row(checks, row, where, width));
}

static MkWhere where_of(const MkTableChecks *checks, const MkMarkedNumber *number) {
    return (MkWhere){checks->path, number->line, number->column.text};
}

static bool check_marks(const MkTableChecks *checks) {
    const MkMarkedNumber *comma = &checks->numbers[MK_MARK_AMBIGUOUS_COMMA];
    const MkMarkedNumber *point = &checks->numbers[MK_MARK_AMBIGUOUS_POINT];
    const bool has_points = checks->numbers[MK_MARK_POINT].line > 0;
    const bool has_commas = checks->numbers[MK_MARK_COMMA].line > 0 ||
                            (comma->line > 0 && checks->expects_decimal_commas);
    if (comma->line > 0 && (has_points || !has_commas))
        return mk_fail(checks->diag, "bad-table", where_of(checks, comma),
                       "the comma in '%.40s' may mark decimals or thousands" MK_CURE DECIMAL_CURE,
                       comma->text.text);
    if (point->line > 0 && has_commas)
        return mk_fail(checks->diag, "bad-table", where_of(checks, point),
                       "the table has decimal commas, so the point in '%.40s' may mark "
                       "thousands" MK_CURE "write all decimals in one way",
                       point->text.text);
    if (point->line > 0 && checks->expects_decimal_commas && !has_points)
        mk_warn(checks->diag, "ambiguous-number", where_of(checks, point),
                "the point in '%.40s' is read as decimal, but between semicolons it may mark "
                "thousands" MK_CURE "write no thousands separator, or add a 0 to the decimals",
                point->text.text);
    return true;
}

bool mk_table_check_whole(const MkTableChecks *checks) {
    const MkWhere long_row = at_line(checks, checks->first_long_row);
    if (long_row.line > 0 && checks->has_full_row)
        return mk_fail(checks->diag, "bad-table", long_row, LONG_ROW);
    /* Some programs end every row but the heading with a comma. */
    if (long_row.line > 0)
        mk_warn(checks->diag, "long-row", long_row, LONG_ROW);
    return check_marks(checks);
}
