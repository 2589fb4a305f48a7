#include "cli/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/clock.h"

// Outcomes wait in a ring for those before them, so a slow task holds the others back in the end.
enum { MOST_JOBS = 256, RING = 1024, MOST_ERROR_BYTES = 16 << 20, IDLE = -1 };

typedef struct worker {
    pid_t process;       // 0: there is none.
    int channel, errors; // Tasks go down the first, and each result comes back with a NUL after it.
    int64_t task;
    double began;
} worker;

typedef struct crew {
    const wf_workers_desc *desc;
    worker workers[MOST_JOBS];
    int size;
    wf_outcome outcomes[RING];
    bool finished[RING];
    int64_t given, taken;
} crew;

static bool write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t written = write(file, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}

_Noreturn static void serve(const wf_workers_desc *desc, int channel) {
    int64_t task = 0;
    for (bool heard = true;
         heard && recv(channel, &task, sizeof task, MSG_WAITALL) == sizeof task;) {
        wf_text result = {0};
        desc->work(desc->user, task, &result);
        heard = write_all(channel, wf_text_string(&result), result.length + 1);
        wf_text_free(&result);
    }
    exit(0); // Unlike _exit, this lets a sanitizer look for leaks.
}

static void hang_up(worker *w) {
    close(w->channel);
    close(w->errors);
    *w = (worker){.task = IDLE};
}

static bool hire(crew *c, worker *w, wf_error *error) {
    int channel[2] = {-1, -1}, errors[2] = {-1, -1};
    fflush(NULL);
    pid_t process =
        socketpair(AF_UNIX, SOCK_STREAM, 0, channel) == 0 && pipe(errors) == 0 ? fork() : -1;
    if (process < 0) wf_fail(error, "cannot start a process: %s", strerror(errno));
    *w = (worker){process, channel[0], errors[0], IDLE, 0};
    if (process == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        hang_up(w);
        for (int i = 0; i < c->size; i++)
            if (c->workers[i].process) hang_up(&c->workers[i]);
        dup2(errors[1], STDERR_FILENO);
        serve(c->desc, channel[1]);
    }
    close(channel[1]);
    close(errors[1]);
    if (process < 0) hang_up(w);
    return process > 0;
}

// False at the end of the file. What does not fit in `most` is dropped.
static bool read_some(int file, wf_text *text, size_t most) {
    char bytes[1 << 16];
    ssize_t length = read(file, bytes, sizeof bytes);
    if (length > 0 && text->length < most) wf_text_add_bytes(text, bytes, (size_t)length);
    return length > 0 || (length < 0 && errno == EINTR);
}

static bool is_ready(int file) { return poll(&(struct pollfd){file, POLLIN, 0}, 1, 0) > 0; }

// Waits for a process to end. False unless it ended well.
static bool dismiss(worker *w, wf_text *errors, wf_error *how) {
    shutdown(w->channel, SHUT_WR);
    while (read_some(w->errors, errors, MOST_ERROR_BYTES)) continue;
    int status = 0;
    while (waitpid(w->process, &status, 0) < 0 && errno == EINTR) continue;
    hang_up(w);
    if (WIFSIGNALED(status)) return wf_fail(how, "crashed (%s)", strsignal(WTERMSIG(status)));
    wf_fail(how, "ended with status %d", WEXITSTATUS(status));
    return WEXITSTATUS(status) == 0;
}

static void attend(crew *c, worker *w) {
    int slot = (int)(w->task % RING);
    wf_outcome *outcome = &c->outcomes[slot];
    wf_text *result = &outcome->result;
    outcome->seconds = wf_clock_seconds() - w->began;
    if (is_ready(w->errors)) read_some(w->errors, &outcome->errors, MOST_ERROR_BYTES);
    bool alive = !is_ready(w->channel) || read_some(w->channel, result, SIZE_MAX);
    if (result->length && !result->bytes[result->length - 1]) {
        result->length--;
        while (is_ready(w->errors) && read_some(w->errors, &outcome->errors, MOST_ERROR_BYTES))
            continue;
        w->task = IDLE;
    } else if (!alive) {
        dismiss(w, &outcome->errors, &outcome->death);
    } else if (outcome->seconds > c->desc->timeout && !is_ready(w->channel)) {
        kill(w->process, SIGKILL);
        dismiss(w, &outcome->errors, &outcome->death);
        wf_fail(&outcome->death, "did not end within %g second%s; --timeout can allow more",
                c->desc->timeout, c->desc->timeout == 1 ? "" : "s");
    }
    c->finished[slot] = w->task == IDLE;
}

// False if there is work, and no process to do it.
static bool give_tasks(crew *c, wf_error *error) {
    for (int i = 0; i < c->size && c->given < c->desc->tasks && c->given - c->taken < RING; i++) {
        worker *w = &c->workers[i];
        if (w->task != IDLE || (!w->process && !hire(c, w, error))) continue;
        w->task = c->given++;
        w->began = wf_clock_seconds();
        // If the process has gone, reading from it will tell.
        write_all(w->channel, (const char *)&w->task, sizeof w->task);
    }
    return c->given > c->taken;
}

static void wait_for_news(crew *c) {
    struct pollfd files[2 * MOST_JOBS];
    nfds_t count = 0;
    for (const worker *w = c->workers; w < c->workers + c->size; w++) {
        if (w->task == IDLE) continue;
        files[count++] = (struct pollfd){w->channel, POLLIN, 0};
        files[count++] = (struct pollfd){w->errors, POLLIN, 0};
    }
    poll(files, count, 100);
    for (worker *w = c->workers; w < c->workers + c->size; w++)
        if (w->task != IDLE) attend(c, w);
}

static void forget(wf_outcome *outcome) {
    wf_text_free(&outcome->result);
    wf_text_free(&outcome->errors);
    *outcome = (wf_outcome){0};
}

static bool take_outcomes(crew *c) {
    for (int slot; c->finished[slot = (int)(c->taken % RING)];) {
        bool goes_on = c->desc->take(c->desc->user, c->taken++, &c->outcomes[slot]);
        forget(&c->outcomes[slot]);
        c->finished[slot] = false;
        if (!goes_on) return false;
    }
    return true;
}

static bool disband(crew *c, wf_error *error) {
    bool well = true;
    for (worker *w = c->workers; w < c->workers + c->size; w++) {
        if (!w->process) continue;
        bool unwanted = w->task != IDLE;
        if (unwanted) kill(w->process, SIGKILL);
        wf_text errors = {0};
        wf_error how;
        if (!dismiss(w, &errors, &how) && !unwanted) {
            fputs(wf_text_string(&errors), stderr);
            well = wf_fail(error, "a process that had done its work %s", how.text);
        }
        wf_text_free(&errors);
    }
    for (int i = 0; i < RING; i++) forget(&c->outcomes[i]);
    return well;
}

bool wf_workers_run(const wf_workers_desc *desc, wf_error *error) {
    crew *c = wf_allocate(sizeof *c);
    c->desc = desc;
    c->size = desc->jobs < MOST_JOBS ? desc->jobs : MOST_JOBS;
    for (int i = 0; i < c->size; i++) c->workers[i].task = IDLE;
    signal(SIGCHLD, SIG_DFL); // If a parent left it ignored, no child would have a status.
    bool well = true;
    while (c->taken < desc->tasks && (well = give_tasks(c, error))) {
        wait_for_news(c);
        if (!take_outcomes(c)) break;
    }
    well = disband(c, error) && well;
    free(c);
    return well;
}
