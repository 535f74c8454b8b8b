/* Diagnostic records as bytes, to keep or to send, and as text. */
#pragma once

#include "base/buffer.h"

/* A sink whose context is an MkBuffer, to which it appends the record. */
void mk_record_pack(void *buffer, const MkRecord *record);

/* A sink whose context is an MkPhrase, in which it keeps the latest cause and cure. */
void mk_record_keep_cause(void *phrase, const MkRecord *record);

/* The record's strings point into the cursor's bytes. False at the end. */
bool mk_record_unpack(MkBytes *cursor, MkRecord *record);

/* Emits each packed record again. */
void mk_records_emit(MkBytes packed, MkDiag *diag);

/* Appends "file:line: severity: key: cause" and the cure, as lines that are safe for a terminal. */
void mk_record_format(const MkRecord *record, MkBuffer *out);
