#include "documents/pose/table_heading.h"

#include "documents/pose/table_cells.h"

#include <string.h>

typedef struct CellCounts {
    size_t filled, known;
} CellCounts;

/* A candidate is one line, read with one delimiter. */
typedef struct Candidate {
    MkHeadingPlace place;
    size_t score;
    bool starts_table;
} Candidate;

static CellCounts count_cells(const MkRow *row, const MkRig *rig) {
    CellCounts counts = {0};
    for (size_t i = 0; i < mk_row_width(row); i++) {
        MkColumn column;
        const bool is_known = mk_column_recognise(mk_row_cell(row, i), rig, &column);
        counts.known += is_known && column.kind != MK_COLUMN_BLANK;
        counts.filled += !is_known || column.kind != MK_COLUMN_BLANK;
    }
    return counts;
}

bool mk_row_is_heading(const MkRow *row, const MkRig *rig) {
    const CellCounts counts = count_cells(row, rig);
    return counts.filled > 0 && counts.known == counts.filled;
}

/* Initialises the row, reads the one that starts at `text` into it, and returns what follows. */
static const char *read_first_row(MkRow *row, const char *text, char delimiter) {
    mk_row_init(row, delimiter);
    while (mk_row_add_line(row, &text) && !row->is_complete && *text)
        continue;
    return text;
}

static bool next_row_has_number(const char *text, char delimiter) {
    MkRow row;
    read_first_row(&row, text + strspn(text, " \n"), delimiter);
    bool has_number = false;
    for (size_t i = 0; i < mk_row_width(&row); i++)
        has_number |= mk_cell_is_number(mk_row_cell(&row, i));
    mk_row_free(&row);
    return has_number;
}

/* Recognised headings count most, and having several filled cells breaks ties. */
static Candidate judge(const char *text, int line, char delimiter, const MkRig *rig) {
    MkRow row;
    const char *rest = read_first_row(&row, text, delimiter);
    /* A stray quote in a title must not join it to the lines below. */
    const bool is_joined = row.lines > 1 && row.has_stray_quote;
    const CellCounts counts = is_joined ? (CellCounts){0} : count_cells(&row, rig);
    const Candidate candidate = {
        .place = {text, line, delimiter, mk_row_width(&row) > 1},
        .score = 3 * counts.known + (counts.filled < 2 ? counts.filled : 2),
        /* A title may be a joint's name, so one heading alone needs a number below it. */
        .starts_table =
            counts.known == counts.filled &&
            (counts.known > 1 || (counts.known == 1 && next_row_has_number(rest, delimiter))),
    };
    mk_row_free(&row);
    return candidate;
}

/* Returns the delimiter that a first line such as "sep=;" states for Excel, or else 0. */
static char stated_delimiter(const char *text) {
    text += text[0] == '"';
    if (strncasecmp(text, "sep=", 4) != 0 || !strchr(",;\t|:", text[4]))
        return '\0';
    return text[4];
}

MkHeadingPlace mk_heading_find(const char *text, const MkRig *rig) {
    const char stated = stated_delimiter(text);
    const char delimiters[] = {stated, ';', '\t', ','};
    Candidate best = {.place = {.text = text, .line = 1, .delimiter = ','}};
    for (int line = 1; *text && line <= MK_LINES_SEARCHED_FOR_HEADING; line++) {
        /* A better heading further down belongs to a second table. */
        if (best.starts_table)
            break;
        for (size_t i = stated ? 0 : 1; i < sizeof delimiters; i++) {
            const Candidate candidate = judge(text, line, delimiters[i], rig);
            if (candidate.score > best.score ||
                (candidate.starts_table && !best.starts_table && candidate.score == best.score))
                best = candidate;
        }
        text = strchrnul(text, '\n');
        text += *text != '\0';
    }
    best.place.is_delimiter_known |= best.place.delimiter == stated;
    return best.place;
}
