/* Reads documents, which are trees of JSON values that may be written in JSON or in Lua, and
 * provides the checks that their readers share. */
#pragma once

#include "base/json_value.h"
#include "base/limits.h"
#include "base/source.h"
#include "import/lua/script.h"

/* Returns the tree, for the caller to json_decref. */
json_t *mk_document_load(const char *path, MkSourceKind kind, const MkScriptOptions *script,
                         MkDiag *diag);

/* Does the same for text that was already read. The extension decides between JSON and Lua. If it
 * is neither, the first character decides. */
json_t *mk_document_parse(const MkBuffer *text, const char *path, const MkScriptOptions *script,
                          MkDiag *diag);

/* Parses JSON that starts on the line in `where`, or that is the whole file if that line is 0. */
json_t *mk_json_parse(MkBytes text, MkWhere where, MkDiag *diag);

/* Checks that the value is an object whose keys are all in a NULL-terminated list. If the list has
 * "version", the document's version is checked too. */
bool mk_value_check_keys(const MkValue *value, const char *const *keys);

/* Resolves a value that is either an inline document or the name of a file that holds one. Returns
 * the tree, for the caller to json_decref, and sets `document` to its root. `path` stores the
 * file's name, so it must outlive `document`. */
json_t *mk_value_resolve_document(const MkValue *value, MkSourceKind kind,
                                  const MkScriptOptions *script, MkPath *path, MkValue *document);

/* Resolves a file name relative to the document that holds the value. */
MkPath mk_value_path(const MkValue *value, const char *name);
