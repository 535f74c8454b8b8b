#include "base/child.h"

#include "base/input_files.h"
#include "base/output.h"
#include "base/process.h"
#include "base/records.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef enum Message { MESSAGE_RECORD, MESSAGE_INPUTS, MESSAGE_REPLY, MESSAGE_FAILURE } Message;

typedef struct Header {
    size_t message;
    size_t size;
} Header;

double mk_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void send_message(const MkChild *self, Message message, MkBytes body) {
    Header header = {message, body.size};
    /* The header and the body go in one call where possible, so that the parent wakes only once. */
    const union {
        const char *given;
        void *for_writev;
    } start = {body.data};
    const struct iovec vectors[] = {{&header, sizeof header}, {start.for_writev, body.size}};
    const ssize_t sent =
        TEMP_FAILURE_RETRY(writev(self->socket, vectors, 2)) - (ssize_t)sizeof header;
    if (sent < 0 || !mk_write_all(self->socket, body.data + sent, body.size - (size_t)sent))
        _exit(1); /* the parent has closed its end */
}

static void send_record(void *self, const MkRecord *record) {
    MkBuffer packed = {0};
    mk_record_pack(&packed, record);
    send_message(self, MESSAGE_RECORD, mk_buffer_bytes(&packed));
    mk_buffer_free(&packed);
}

void mk_child_exit_failed(MkDiag *diag) {
    send_message(diag->context, MESSAGE_FAILURE, (MkBytes){"", 0});
    _exit(0);
}

void mk_child_serve(MkChild *self, MkChildTask *task, void *context) {
    MkInputFiles inputs = {0};
    MkDiag diag = {.sink = send_record, .context = self, .inputs = &inputs};
    MkBuffer reply = {0};
    const bool ok = task(context, &reply, &diag) && mk_buffer_check(&reply, &diag);
    if (inputs.identities.count > 0)
        send_message(self, MESSAGE_INPUTS,
                     (MkBytes){(const char *)inputs.identities.items,
                               inputs.identities.count * sizeof(MkFileIdentity)});
    send_message(self, ok ? MESSAGE_REPLY : MESSAGE_FAILURE, mk_buffer_bytes(&reply));
    mk_buffer_free(&reply);
    mk_input_files_free(&inputs);
}

static bool fail_to_fork(MkDiag *diag) {
    return mk_fail_machine(diag, "cannot-fork", MK_NOWHERE,
                           "cannot start a process: %s" MK_CURE
                           "check the limits on processes, files and memory",
                           strerror(errno));
}

bool mk_child_fork(MkChild *child, MkDiag *diag) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_to_fork(diag);
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid < 0) {
        fail_to_fork(diag);
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    if (pid == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(1);
    if (pid == 0)
        mk_stop_catching_crashes();
    close(ends[pid != 0]);
    *child = (MkChild){pid, ends[pid == 0]};
    return true;
}

/* Reads exactly `size` bytes, and returns MK_CHILD_REPLIED if they all arrive by the deadline. */
static MkChildResult receive(const MkChild *child, void *bytes, size_t size, double deadline) {
    for (char *next = bytes; size > 0;) {
        const double seconds_left = isfinite(deadline) ? deadline - mk_clock_now() : deadline;
        if (seconds_left <= 0)
            return MK_CHILD_TIMED_OUT;
        struct pollfd watched = {.fd = child->socket, .events = POLLIN};
        if (isfinite(seconds_left) &&
            poll(&watched, 1, (int)ceil(fmin(seconds_left, 60) * 1000)) <= 0)
            continue;
        const ssize_t got = TEMP_FAILURE_RETRY(read(child->socket, next, size));
        if (got <= 0)
            return MK_CHILD_DIED;
        next += got;
        size -= (size_t)got;
    }
    return MK_CHILD_REPLIED;
}

MkChildResult mk_child_await(const MkChild *child, double deadline, MkBuffer *reply, MkDiag *diag) {
    for (;;) {
        Header header;
        MkChildResult result = receive(child, &header, sizeof header, deadline);
        if (result != MK_CHILD_REPLIED)
            return result;
        mk_buffer_truncate(reply, 0);
        void *body = mk_buffer_extend(reply, header.size);
        if (!mk_buffer_check(reply, diag))
            return MK_CHILD_FAILED;
        /* The deadline limits the task, not the transfer, and a body follows its header at once. */
        result = receive(child, body, header.size, INFINITY);
        if (result != MK_CHILD_REPLIED || header.message == MESSAGE_REPLY)
            return result;
        if (header.message == MESSAGE_FAILURE)
            return MK_CHILD_FAILED;
        if (header.message == MESSAGE_RECORD)
            mk_records_emit(mk_buffer_bytes(reply), diag);
        else if (diag->inputs)
            mk_array_append_bytes(&diag->inputs->identities, mk_buffer_bytes(reply));
    }
}

void mk_child_stop(MkChild *child) {
    if (child->pid <= 0)
        return;
    kill(child->pid, SIGKILL);
    close(child->socket);
    TEMP_FAILURE_RETRY(waitpid(child->pid, NULL, 0));
    *child = (MkChild){0};
}

static struct {
    void (*function)(pid_t child);
    MkChild child;
} overlap;

void mk_child_overlap_next(void (*function)(pid_t child)) {
    overlap.function = function;
}

void mk_child_reap(void) {
    mk_child_stop(&overlap.child);
}

MkChildResult mk_child_run(MkChildTask *task, void *context, double seconds, MkBuffer *reply,
                           MkDiag *diag) {
    MkChild child;
    if (!mk_child_fork(&child, diag))
        return MK_CHILD_FAILED;
    if (child.pid == 0) {
        mk_child_serve(&child, task, context);
        _exit(0);
    }
    if (overlap.function)
        overlap.function(child.pid);
    const MkChildResult result = mk_child_await(&child, mk_clock_now() + seconds, reply, diag);
    /* A child that has replied ends by itself. */
    if (overlap.function && result == MK_CHILD_REPLIED)
        overlap.child = child;
    else
        mk_child_stop(&child);
    overlap.function = NULL;
    return result;
}
