#include "documents/pose/pose_table.h"

#include "documents/pose/table_cells.h"

#include <csv.h>
#include <string.h>

enum { LINES_SEARCHED_FOR_HEADER = 30 };

typedef struct Table {
    const MkPoseReader *reader;
    MkPose *pose;
    size_t *count;
    MkWhere where;  /* the current row's first line, which is 0 between rows */
    MkBuffer cells; /* the row's cells so far, joined by mk_buffer_pack */
    size_t cell_count;
    MK_ARRAY(MkColumn) columns; /* empty until the header is read */
    MkBuffer headings;          /* the header's cells, joined in the same way */
    MkNumberStyle numbers;
    bool failed;
} Table;

/* Holds the cells of a row that cannot be written straight into the pose. */
typedef struct Row {
    MkPhrase name;
    double euler_angles[MK_AXIS_COUNT];
    bool has_orientation;
} Row;

/* Cells past the limit are only counted. */
static void add_cell(void *text, size_t size, void *context) {
    Table *table = context;
    if (++table->cell_count <= MK_MAX_COLUMNS)
        mk_buffer_pack(&table->cells, text, size);
}

/* Returns a location whose key reads like "column 3 (head.x)". */
static MkWhere where_with_heading(const Table *table, size_t column, const char *cell,
                                  MkPhrase *storage) {
    const MkPhrase heading = mk_cell_text(cell);
    *storage = *heading.text ? mk_phrase("column %zu (%.100s)", column + 1, heading.text)
                             : mk_phrase("column %zu", column + 1);
    return (MkWhere){table->where.file, table->where.line, storage->text};
}

static MkWhere where_of_column(const Table *table, size_t column, MkPhrase *storage) {
    MkBytes headings = mk_buffer_bytes(&table->headings);
    for (size_t i = 0; i < column; i++)
        mk_unpack(&headings);
    return where_with_heading(table, column, mk_unpack(&headings).data, storage);
}

static bool check_unique(const Table *table, MkColumn column, MkWhere where) {
    for (size_t i = 0; column.kind != MK_COLUMN_BLANK && i < table->columns.count; i++) {
        const MkColumn earlier = table->columns.items[i];
        if (earlier.kind == column.kind && earlier.index == column.index)
            return mk_fail(table->reader->diag, "bad-table", where,
                           "column %zu means the same as this one" MK_CURE "remove one of the two",
                           i + 1);
    }
    return true;
}

static bool read_header(Table *table) {
    mk_buffer_add(&table->headings, table->cells.data, table->cells.size);
    for (MkBytes cells = mk_buffer_bytes(&table->cells); cells.size > 0;) {
        MkPhrase key;
        MkColumn column;
        const char *cell = mk_unpack(&cells).data;
        const MkWhere where = where_with_heading(table, table->columns.count, cell, &key);
        if (!mk_column_read(cell, table->reader->rig, where, &column, table->reader->diag) ||
            !check_unique(table, column, where))
            return false;
        mk_array_push(&table->columns, column);
    }
    return mk_array_check(&table->columns, table->reader->diag);
}

static bool read_cell(Table *table, size_t index, const char *text, Row *row) {
    const MkRig *rig = table->reader->rig;
    const MkColumn column =
        index < table->columns.count ? table->columns.items[index] : (MkColumn){0};
    MkPhrase key;
    MkPhrase problem;
    double number = 0;
    if (column.kind == MK_COLUMN_BLANK)
        return mk_fail(table->reader->diag, "bad-table", where_of_column(table, index, &key),
                       "'%.40s' stands under no heading" MK_CURE
                       "give the column one; and where commas part the cells, put a number with a "
                       "decimal comma in quotes",
                       text);
    if (column.kind == MK_COLUMN_NAME) {
        row->name = mk_phrase("%s", text);
    } else if (!mk_cell_number(text, &table->numbers, &number, &problem)) {
        return mk_fail(table->reader->diag, "bad-table", where_of_column(table, index, &key), "%s",
                       problem.text);
    } else if (column.kind == MK_COLUMN_POSITION) {
        table->pose->position.raw[column.index] = (float)number;
    } else if (column.kind == MK_COLUMN_ORIENTATION) {
        row->euler_angles[column.index] = number;
        row->has_orientation = true;
    } else {
        const bool in_range = mk_range_holds(rig->dofs[column.index].range, number);
        mk_pose_set_user_value(table->pose, rig, column.index, number,
                               in_range ? table->where : where_of_column(table, index, &key),
                               table->reader->diag);
    }
    return true;
}

static bool read_row(Table *table) {
    const MkPoseReader *reader = table->reader;
    Row row = {0};
    bool is_blank = true;
    mk_pose_copy(table->pose, reader->base);
    MkBytes cells = mk_buffer_bytes(&table->cells);
    for (size_t index = 0; cells.size > 0; index++) {
        const MkPhrase text = mk_cell_text(mk_unpack(&cells).data);
        is_blank &= !*text.text;
        if (*text.text && !read_cell(table, index, text.text, &row))
            return false;
    }
    if (row.has_orientation)
        table->pose->orientation = glms_mat4_quat(mk_rotation_xyz(row.euler_angles));
    if (strcasecmp(row.name.text, "total") == 0)
        mk_warn(reader->diag, "total-row", table->where,
                "the row 'Total' is drawn as a pose" MK_CURE "delete it if it is a sum");
    *table->count += !is_blank;
    return is_blank ||
           reader->handle_pose(reader->context, table->pose, row.name.text, reader->diag);
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    Table *table = context;
    if (!table->failed && table->cell_count > MK_MAX_COLUMNS)
        table->failed =
            !mk_fail(table->reader->diag, "bad-table", table->where,
                     "a row may have at most %d cells" MK_CURE "give the poses as JSON Lines",
                     MK_MAX_COLUMNS);
    table->cell_count = 0;
    table->failed = table->failed || !mk_buffer_check(&table->cells, table->reader->diag) ||
                    !(table->columns.count == 0 ? read_header(table) : read_row(table));
    mk_buffer_truncate(&table->cells, 0);
    table->where.line = 0;
}

/* Scores how much a line looks like the header. Recognised headings count most, and having several
 * filled cells breaks ties. */
static size_t score_as_header(const MkRig *rig, const char *line, char delimiter) {
    Table trial = {0};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_parse(&parser, line, strcspn(line, "\n"), add_cell, NULL, &trial);
    csv_fini(&parser, add_cell, NULL, &trial);
    csv_free(&parser);
    size_t known = 0;
    size_t filled = 0;
    for (MkBytes cells = mk_buffer_bytes(&trial.cells); cells.size > 0;) {
        MkColumn column;
        const bool understood = mk_column_recognise(mk_unpack(&cells).data, rig, &column);
        known += understood && column.kind != MK_COLUMN_BLANK;
        filled += !understood || column.kind != MK_COLUMN_BLANK;
    }
    mk_buffer_free(&trial.cells);
    return 3 * known + (filled < 2 ? filled : 2);
}

/* Returns the header's line number, and finds the delimiter. Titles and notes may come before the
 * header. */
static int find_header(const MkRig *rig, const char *text, char *delimiter) {
    int header = 1;
    size_t best = 0;
    for (int line = 1; text && line <= LINES_SEARCHED_FOR_HEADER; line++) {
        for (const char *candidate = ";\t,"; *candidate; candidate++) {
            const size_t score = score_as_header(rig, text, *candidate);
            if (score > best) {
                best = score;
                header = line;
                *delimiter = *candidate;
            }
        }
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return header;
}

static bool parse_lines(Table *table, struct csv_parser *parser, MkStream *stream, int header) {
    int line = 0;
    while (!table->failed && stream->block.size > 0) {
        char *unread = stream->block.data;
        for (const char *text; !table->failed && (text = mk_next_line(&unread));) {
            const bool starts_row = table->where.line == 0;
            if (++line < header || (starts_row && !text[strspn(text, " \t")]))
                continue;
            table->where.line = starts_row ? line : table->where.line;
            if (csv_parse(parser, text, strlen(text), add_cell, end_row, table) != strlen(text) ||
                csv_parse(parser, "\n", 1, add_cell, end_row, table) != 1)
                return mk_fail_memory(table->reader->diag);
        }
        table->failed = table->failed || !mk_stream_advance(stream, table->reader->diag);
    }
    if (!table->failed && table->where.line > 0)
        return mk_fail(table->reader->diag, "bad-table", table->where,
                       "a quote is not closed" MK_CURE
                       "close it, and write a quote within a cell as two");
    return !table->failed;
}

bool mk_pose_table_read(const MkPoseReader *reader, MkStream *stream, MkPose *pose, size_t *count) {
    char delimiter = ',';
    const int header = find_header(reader->rig, stream->block.data, &delimiter);
    Table table = {.reader = reader,
                   .pose = pose,
                   .where = MK_IN_FILE(stream->path),
                   .numbers.comma_is_decimal = delimiter == ';'};
    table.count = count;
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    const bool ok = parse_lines(&table, &parser, stream, header);
    csv_free(&parser);
    mk_buffer_free(&table.cells);
    mk_array_free(&table.columns);
    mk_buffer_free(&table.headings);
    return ok;
}
