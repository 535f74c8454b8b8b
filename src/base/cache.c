#include "base/cache.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/output.h"
#include "base/pending_file.h"
#include "base/source.h"

#include <inttypes.h>
#include <isa-l/crc64.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A smaller file is not worth caching, because it is parsed in a few hundredths of a second. */
#define MIN_SOURCE_BYTES MK_MIB

/* Under sudo, root would leave folders in the user's home that the user cannot write. */
static bool is_root_in_user_folder(const char *folder) {
    struct stat status;
    return geteuid() == 0 && stat(folder, &status) == 0 && status.st_uid != 0;
}

static MkPath cache_folder(void) {
    const char *cache_home = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (cache_home && cache_home[0] == '/')
        return is_root_in_user_folder(cache_home) ? (MkPath){""}
                                                  : mk_path("%s/manikin", cache_home);
    return home && home[0] == '/' && mk_path_is_folder(home) && !is_root_in_user_folder(home)
               ? mk_path("%s/.cache/manikin", home)
               : (MkPath){""};
}

MkCacheEntry mk_cache_entry(const char *prefix, uint64_t name, uint64_t stamp) {
    const MkPath folder = cache_folder();
    return (MkCacheEntry){*folder.text ? mk_path("%s/%s%016" PRIx64, folder.text, prefix, name)
                                       : folder,
                          mk_hash_bytes(stamp, MK_VERSION, sizeof MK_VERSION)};
}

MkCacheEntry mk_cache_entry_of_file(const char *source, const char *variant) {
    MkPath real;
    struct stat status;
    if (stat(source, &status) != 0 || (size_t)status.st_size < MIN_SOURCE_BYTES ||
        !realpath(source, real.text))
        return (MkCacheEntry){.stamp = 0};
    /* No program can set the status change time, so including it detects even a replacement that
     * keeps the modification time. */
    const int64_t metadata[] = {status.st_size,        (int64_t)status.st_ino,
                                status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                                status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    const uint64_t name =
        mk_hash_bytes(mk_hash_bytes(0, real.text, strlen(real.text)), variant, strlen(variant));
    return mk_cache_entry("", name, mk_hash_bytes(name, metadata, sizeof metadata));
}

/* The checksum is seeded with the stamp, so it detects both a changed source and damaged
 * content. */
static uint64_t checksum_of(const MkCacheEntry *entry, const char *content, size_t size) {
    return crc64_ecma_refl(entry->stamp, (const unsigned char *)content, size);
}

bool mk_cache_load(const MkCacheEntry *entry, MkBuffer *content) {
    uint64_t checksum = 0;
    if (!*entry->path.text || !mk_path_is_file(entry->path.text) ||
        !mk_source_read(entry->path.text, MK_SOURCE_CACHE, content, &(MkDiag){0}) ||
        content->size < sizeof checksum)
        return false;
    memcpy(&checksum, content->data + content->size - sizeof checksum, sizeof checksum);
    mk_buffer_truncate(content, content->size - sizeof checksum);
    return checksum == checksum_of(entry, content->data, content->size);
}

void mk_cache_store(const MkCacheEntry *entry, MkBuffer *content) {
    if (!*entry->path.text)
        return;
    const uint64_t checksum = checksum_of(entry, mk_buffer_text(content), content->size);
    mk_buffer_add(content, &checksum, sizeof checksum);
    /* This bypasses MkOutputs, so that a link or a pipe with the entry's name is replaced instead
     * of written through. */
    MkPendingFile pending = {.file = -1};
    if (!content->failed && mk_make_folders(mk_path_folder(entry->path.text), 0700) &&
        mk_pending_file_open(&pending, entry->path.text, 0) &&
        mk_write_all(pending.file, content->data, content->size))
        mk_pending_file_publish(&pending, entry->path.text);
    mk_pending_file_discard(&pending);
}
