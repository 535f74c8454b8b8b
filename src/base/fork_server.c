#include "base/fork_server.h"

#include "base/output.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* The header precedes the bytes of a request. A function has the same address on both sides of a
 * fork. */
typedef struct Header {
    MkChildTask *task;
    double seconds;
    size_t size;
} Header;

static MkChild server;

static bool receive(void *bytes, size_t size) {
    for (char *next = bytes; size > 0;) {
        const ssize_t got = TEMP_FAILURE_RETRY(read(server.socket, next, size));
        if (got <= 0)
            return false;
        next += got;
        size -= (size_t)got;
    }
    return true;
}

/* Runs in the server. It replies with the task's own reply, followed by the task's result. */
static bool relay(void *context, MkBuffer *reply, MkDiag *diag) {
    const Header *header = context;
    MkBuffer request = {0};
    void *room = mk_buffer_extend(&request, header->size);
    if (!room || !receive(room, header->size))
        _exit(1);
    MkBytes bytes = mk_buffer_bytes(&request);
    const MkChildResult result = mk_child_run(header->task, &bytes, header->seconds, reply, diag);
    mk_buffer_free(&request);
    return mk_buffer_add(reply, &result, sizeof result) || mk_fail_memory(diag);
}

bool mk_fork_server_start(MkDiag *diag) {
    if (!mk_child_fork(&server, diag))
        return false;
    if (server.pid != 0)
        return true;
    for (Header header; receive(&header, sizeof header);)
        mk_child_serve(&server, relay, &header);
    _exit(0);
}

void mk_fork_server_stop(void) {
    mk_child_stop(&server);
}

MkChildResult mk_fork_server_run(MkChildTask *task, MkBytes request, double seconds,
                                 MkBuffer *reply, MkDiag *diag) {
    if (server.pid == 0)
        return mk_child_run(task, &request, seconds, reply, diag);
    const Header header = {task, seconds, request.size};
    MkChildResult result = mk_write_all(server.socket, &header, sizeof header) &&
                                   mk_write_all(server.socket, request.data, request.size)
                               ? mk_child_await(&server, INFINITY, reply, diag)
                               : MK_CHILD_DIED;
    if (result != MK_CHILD_REPLIED) {
        /* The server itself has failed, so later tasks are forked from this process. */
        mk_fork_server_stop();
        return result;
    }
    memcpy(&result, reply->data + reply->size - sizeof result, sizeof result);
    mk_buffer_truncate(reply, reply->size - sizeof result);
    return result;
}
