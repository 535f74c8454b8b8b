/* Serialises diagnostic records, for storing or sending, and formats them as text. */
#pragma once

#include "base/buffer.h"

/* Appends the record to an MkBuffer. It can serve as an MkDiag's sink. */
void mk_record_pack(void *buffer, const MkRecord *record);

/* Stores the record's cause and cure in an MkPhrase, replacing its text. It can serve as an
 * MkDiag's sink. */
void mk_record_keep_cause(void *phrase, const MkRecord *record);

/* Reads the next record, whose strings point into the cursor's bytes. Returns false at the end. */
bool mk_record_unpack(MkBytes *cursor, MkRecord *record);

/* Emits each packed record again. */
void mk_records_emit(MkBytes packed, MkDiag *diag);

/* Appends "file:line: severity: key: cause" and the cure, as lines that are safe for a terminal. */
void mk_record_format(const MkRecord *record, MkBuffer *out);
