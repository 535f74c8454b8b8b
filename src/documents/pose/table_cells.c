#include "documents/pose/table_cells.h"

#include <string.h>

#define DIGITS "0123456789"

/* `with` must be no longer than `what`. */
static void replace_all(char *text, const char *what, const char *with) {
    for (char *at = text; (at = strcasestr(at, what));) {
        const char *rest = at + strlen(what);
        at = mempcpy(at, with, strlen(with));
        memmove(at, rest, strlen(rest) + 1);
    }
}

/* Nearly every cell is a plain number, which needs no cleaning. */
static bool is_plain_number(const char *text) {
    return !text[strspn(text, DIGITS "+-.")];
}

MkPhrase mk_cell_text(const char *cell) {
    MkPhrase text = mk_phrase("%s", cell);
    if (is_plain_number(text.text))
        return text;
    replace_all(text.text, "\u00A0", " ");
    replace_all(text.text, "\u202F", " ");
    replace_all(text.text, "\n", " ");
    return mk_phrase("%s", mk_trim(text.text));
}

static void drop_units(char *text) {
    static const char *const units[] = {"degrees", "deg", "\u00B0", "\u00BA", "\u02DA", "()", "[]"};
    for (size_t i = 0; i < MK_COUNT(units); i++)
        replace_all(text, units[i], "");
}

static bool find_joint(const MkRig *rig, const char *key, uint32_t *joint) {
    MkPhrase joined = mk_phrase("%s", key);
    replace_all(joined.text, " ", "_");
    return mk_keys_find_in_any_case(&rig->joint_keys, key, joint) ||
           mk_keys_find_in_any_case(&rig->joint_keys, joined.text, joint);
}

static bool recognise(MkPhrase heading, const MkRig *rig, MkColumn *column) {
    uint32_t joint = 0;
    *column = (MkColumn){MK_COLUMN_DOF, MK_NONE};
    if (find_joint(rig, mk_trim(heading.text), &joint)) {
        column->index = rig->joints[joint].main_dof;
        return mk_dof_is_scalar(&rig->dofs[column->index]);
    }
    char *dot = strrchr(heading.text, '.');
    if (!dot)
        return false;
    *dot = '\0';
    const char *owner = mk_trim(heading.text);
    const char *member = mk_trim(dot + 1);
    if (find_joint(rig, owner, &joint)) {
        column->index = mk_joint_find_dof(rig, joint, member);
        return column->index != MK_NONE && mk_dof_is_scalar(&rig->dofs[column->index]);
    }
    const bool is_position = strcasecmp(owner, "position") == 0;
    const int axis = mk_word_index(mk_axis_names, member);
    if (axis < 0 || !(is_position || strcasecmp(owner, "orientation") == 0))
        return false;
    *column = (MkColumn){is_position ? MK_COLUMN_POSITION : MK_COLUMN_ORIENTATION, (uint32_t)axis};
    return true;
}

bool mk_column_recognise(const char *heading, const MkRig *rig, MkColumn *column) {
    const MkPhrase written = mk_cell_text(heading);
    if (!*written.text || strcasecmp(written.text, "name") == 0) {
        *column = (MkColumn){.kind = *written.text ? MK_COLUMN_NAME : MK_COLUMN_BLANK};
        return true;
    }
    MkPhrase stripped = written;
    drop_units(stripped.text);
    return recognise(written, rig, column) || recognise(stripped, rig, column);
}

bool mk_column_read(const char *heading, const MkRig *rig, MkWhere where, MkColumn *column,
                    MkDiag *diag) {
    return mk_column_recognise(heading, rig, column) ||
           mk_rig_find_dof(rig, mk_cell_text(heading).text, where, &column->index, diag);
}

/* Returns whether the text is one to three digits, the mark, and exactly three more digits. */
static bool may_be_thousands(const char *text, char mark) {
    text += strspn(text, "+-");
    const size_t lead = strspn(text, DIGITS);
    return lead >= 1 && lead <= 3 && text[0] != '0' && text[lead] == mark &&
           strspn(text + lead + 1, DIGITS) == 3 && !text[lead + 4];
}

bool mk_cell_number(const char *text, MkNumberStyle *style, double *number, MkPhrase *problem) {
    MkPhrase stripped = mk_phrase("%s", text + (text[0] == '\''));
    if (!is_plain_number(stripped.text)) {
        drop_units(stripped.text);
        replace_all(stripped.text, "\u2212", "-");
        replace_all(stripped.text, "\u2013", "-");
    }
    char *digits = mk_trim(stripped.text);

    if (may_be_thousands(digits, ',') && !style->comma_is_decimal && !style->has_decimal_comma) {
        *problem = mk_phrase("the comma in '%.40s' may mark decimals or thousands" MK_CURE
                             "write decimals with a point, and no thousands separator",
                             text);
        return false;
    }
    if (may_be_thousands(digits, '.'))
        style->ambiguous_number = mk_phrase("%s", digits);
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    if (!mk_parse_number(digits, number) || fabs(*number) > MK_MAX_MAGNITUDE) {
        *problem = mk_phrase("'%.40s' is not a number" MK_CURE
                             "write one such as -12.5, or leave the cell empty for the rest angle",
                             text);
        return false;
    }
    style->has_decimal_comma |= comma != NULL;
    if (!style->has_decimal_comma || !*style->ambiguous_number.text)
        return true;
    *problem =
        mk_phrase("the table has decimal commas, so the point in '%s' may mark thousands" MK_CURE
                  "write all decimals in one way",
                  style->ambiguous_number.text);
    return false;
}
