#include "import/urdf/xml.h"

#include "base/limits.h"

/* expat declares its limits on entities only with this. */
#define XML_DTD
#include <expat.h>
#include <string.h>

/* URDF needs five levels. */
enum { KEPT_DEPTH = 6, MAX_DEPTH = 256 };

/* Past expat's first 8 MiB, entities may make the text at most this many times as long. */
static const float MAX_EXPANSION = 2;

typedef struct Reader {
    XML_Parser parser;
    const char *path;
    int skipped_lines;
    MkArena *arena;
    MkDiag *diag;
    bool has_failed;
    size_t depth, count;
    MkElement **tails[KEPT_DEPTH + 1]; /* where the next element of each depth is linked in */
} Reader;

/* Newer versions of expat prefer a 64-bit function, which Debian 12's lacks. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static MkWhere where_of(const Reader *reader) {
    return (MkWhere){reader->path,
                     reader->skipped_lines + (int)XML_GetCurrentLineNumber(reader->parser), NULL};
}
#pragma GCC diagnostic pop

static bool keep(Reader *reader, const char *name, const char **attributes) {
    size_t count = 0;
    while (attributes[count])
        count++;
    MkElement *element = mk_arena_alloc(reader->arena, 1, sizeof *element, reader->diag);
    const char **copies =
        element ? mk_arena_alloc(reader->arena, count + 1, sizeof(const char *), reader->diag)
                : NULL;
    if (!copies)
        return false;
    *element = (MkElement){mk_arena_copy(reader->arena, name, reader->diag), copies,
                           .where = where_of(reader)};
    for (size_t i = 0; i < count; i++)
        if (!(copies[i] = mk_arena_copy(reader->arena, attributes[i], reader->diag)))
            return false;
    *reader->tails[reader->depth] = element;
    reader->tails[reader->depth] = &element->next;
    reader->tails[reader->depth + 1] = &element->first_child;
    return element->name != NULL;
}

static void start_element(void *context, const char *name, const char **attributes) {
    Reader *reader = context;
    if (++reader->count > MK_MAX_XML_ELEMENTS || reader->depth == MAX_DEPTH)
        reader->has_failed = !mk_fail(reader->diag, "model-too-large", where_of(reader),
                                      "a robot may have at most %d elements, nested %d deep" MK_CURE
                                      "remove those that it does not need",
                                      MK_MAX_XML_ELEMENTS, MAX_DEPTH);
    else if (reader->depth < KEPT_DEPTH)
        reader->has_failed = !keep(reader, name, attributes);
    reader->depth++;
    if (reader->has_failed)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void end_element(void *context, const char *name) {
    (void)name;
    ((Reader *)context)->depth--;
}

static int refuse_entity(XML_Parser parser, const char *context, const char *base,
                         const char *system_id, const char *public_id) {
    (void)parser, (void)context, (void)base, (void)system_id, (void)public_id;
    return XML_STATUS_ERROR;
}

static bool fail_to_parse(const Reader *reader) {
    const enum XML_Error error = XML_GetErrorCode(reader->parser);
    if (error == XML_ERROR_NO_MEMORY)
        return mk_fail_memory(reader->diag);
    if (error == XML_ERROR_EXTERNAL_ENTITY_HANDLING)
        return mk_fail(reader->diag, "bad-xml", where_of(reader),
                       "this entity names another file, and those are never read" MK_CURE
                       "put its text here");
    return mk_fail(
        reader->diag, "bad-xml", where_of(reader), "this is not valid XML: %s" MK_CURE "%s",
        XML_ErrorString(error),
        error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH ? "write the text out, without entities"
        : error == XML_ERROR_INVALID_TOKEN ? "look for a missing quote, a bare & or <, two hyphens "
                                             "within a comment, or text that is not UTF-8"
        : error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING
            ? "save it as UTF-8, and say so in its first line"
            : "check that the file is whole, and that each tag is closed");
}

const MkElement *mk_xml_read(MkBytes file, const char *path, MkArena *arena, MkDiag *diag) {
    MkElement *root = NULL;
    Reader reader = {XML_ParserCreate(NULL), path, 0, arena, diag, .tails = {&root}};
    if (!reader.parser) {
        mk_fail_memory(diag);
        return NULL;
    }
    /* XML allows nothing before its declaration, but ROS's reader does, so real files have it. */
    for (; file.size > 1 && *file.data && file.data[1] && strchr(" \t\r\n", *file.data);
         file.size--)
        reader.skipped_lines += *file.data++ == '\n';
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetExternalEntityRefHandler(reader.parser, refuse_entity);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(reader.parser, MAX_EXPANSION);
    const bool ok =
        XML_Parse(reader.parser, file.data, (int)file.size, XML_TRUE) == XML_STATUS_OK ||
        (!reader.has_failed && fail_to_parse(&reader));
    XML_ParserFree(reader.parser);
    return ok ? root : NULL;
}

const char *mk_attribute(const MkElement *element, const char *name) {
    for (const char **pair = element ? element->attributes : NULL; pair && *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

static const MkElement *first_named(const MkElement *element, const char *name) {
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

const MkElement *mk_child(const MkElement *parent, const char *name) {
    return parent ? first_named(parent->first_child, name) : NULL;
}

const MkElement *mk_next_namesake(const MkElement *element) {
    return element ? first_named(element->next, element->name) : NULL;
}
