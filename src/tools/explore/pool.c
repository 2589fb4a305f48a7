#include "tools/explore/pool.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"

enum { IDLE = -1, KEPT_ERROR_BYTES = 4096 };

typedef struct process {
    long id;
    int channel, errors;
    int64_t job;
    wf_text last_words; // The end of its standard error, where a game's `print` goes too.
} process;

struct wf_worker_pool {
    process processes[WF_JOBS_AHEAD];
    int count;
    struct {
        wf_play_job job;
        wf_job_result result;
        bool has_started, is_done;
    } ring[WF_JOBS_AHEAD];
    int64_t given, taken;
    wf_error failure;
};

static bool read_all(int channel, void *bytes, size_t length) {
    size_t done = 0;
    for (size_t more = 1; more && done < length; done += more)
        more = wf_pipe_read(channel, (char *)bytes + done, length - done);
    return done == length;
}

// A structure goes first, for the counts in it, and the items of its arrays follow.
static void *read_items(int channel, size_t size, bool *is_whole) {
    void *items = wf_allocate(size + 1);
    *is_whole = *is_whole && read_all(channel, items, size);
    return items;
}

#define SIZE_OF(array) ((size_t)(array).count * sizeof *(array).items)
#define WRITE_ITEMS(channel, array) wf_pipe_write(channel, (array).items, SIZE_OF(array))
#define READ_ITEMS(channel, array, is_whole)                                                       \
    ((array).capacity = (array).count,                                                             \
     (array).items = read_items(channel, SIZE_OF(array), is_whole))

static void write_result(int channel, const wf_job_result *result) {
    wf_pipe_write(channel, result, sizeof *result);
    WRITE_ITEMS(channel, result->moves);
    WRITE_ITEMS(channel, result->looks);
    WRITE_ITEMS(channel, result->readings);
    WRITE_ITEMS(channel, result->sights);
    WRITE_ITEMS(channel, result->notices.all);
    wf_pipe_write(channel, result->notices.texts.bytes, result->notices.texts.length);
}

static bool read_result(int channel, wf_job_result *result) {
    wf_job_result read;
    bool is_whole = read_all(channel, &read, sizeof read);
    if (!is_whole) return false;
    READ_ITEMS(channel, read.moves, &is_whole);
    READ_ITEMS(channel, read.looks, &is_whole);
    READ_ITEMS(channel, read.readings, &is_whole);
    READ_ITEMS(channel, read.sights, &is_whole);
    READ_ITEMS(channel, read.notices.all, &is_whole);
    read.notices.texts.bytes = read_items(channel, read.notices.texts.length, &is_whole);
    read.notices.keys = (wf_index){0};
    *result = read;
    return is_whole;
}

_Noreturn static void serve(const wf_quest *quest, size_t snapshot_bytes, int channel) {
    wf_worker *worker = wf_worker_new(quest, snapshot_bytes);
    wf_play_job job;
    for (bool is_whole = true; is_whole && read_all(channel, &job, sizeof job);) {
        READ_ITEMS(channel, job.moves, &is_whole);
        READ_ITEMS(channel, job.course, &is_whole);
        wf_job_result result = is_whole ? wf_worker_do(worker, &job) : (wf_job_result){0};
        write_result(channel, &result);
        wf_job_result_free(&result);
        wf_play_job_free(&job);
    }
    wf_worker_free(worker);
    exit(0); // Unlike _exit, this lets a sanitizer look for leaks.
}

static void hang_up(const process *each) {
    wf_pipe_close(each->channel);
    wf_pipe_close(each->errors);
}

wf_worker_pool *wf_worker_pool_new(const wf_quest *quest, int processes) {
    wf_worker_pool *pool = wf_allocate(sizeof *pool);
    if (processes > WF_JOBS_AHEAD) processes = WF_JOBS_AHEAD;
    for (; pool->count < processes; pool->count++) {
        process *each = &pool->processes[pool->count];
        each->job = IDLE;
        each->id = wf_process_fork(&each->channel, &each->errors);
        if (each->id < 0) break;
        if (each->id) continue;
        int channel = each->channel;
        for (int i = 0; i < pool->count; i++) hang_up(&pool->processes[i]);
        wf_free(pool);
        serve(quest, ((size_t)WF_SNAPSHOT_MEGABYTES << 20) / (size_t)processes, channel);
    }
    if (!pool->count) wf_fail(&pool->failure, "cannot start a process: %s", strerror(errno));
    return pool;
}

// False at the end of the file.
static bool hear_errors(process *each) {
    char bytes[KEPT_ERROR_BYTES];
    size_t length = wf_pipe_read(each->errors, bytes, sizeof bytes);
    if (length && each->last_words.length > 4 * sizeof bytes) wf_text_clear(&each->last_words);
    wf_text_add_bytes(&each->last_words, bytes, length);
    return length;
}

static void dismiss(wf_worker_pool *pool, process *each) {
    if (!each->id) return;
    wf_pipe_finish(each->channel);
    while (hear_errors(each)) continue;
    int status = wf_process_wait(each->id);
    if (status && !*pool->failure.text) {
        fputs(wf_text_string(&each->last_words), stderr);
        if (status < 0)
            wf_fail(&pool->failure, "the game crashed (%s)", wf_signal_name(-status));
        else
            wf_fail(&pool->failure, "the game ended with status %d", status);
    }
    hang_up(each);
    wf_text_free(&each->last_words);
    *each = (process){.job = IDLE};
}

bool wf_worker_pool_free(wf_worker_pool *pool, wf_error *error) {
    for (process *each = pool->processes; each < pool->processes + pool->count; each++) {
        if (each->job != IDLE) wf_process_kill(each->id);
        dismiss(pool, each);
    }
    for (int i = 0; i < WF_JOBS_AHEAD; i++) {
        wf_play_job_free(&pool->ring[i].job);
        wf_job_result_free(&pool->ring[i].result);
    }
    *error = pool->failure;
    wf_free(pool);
    return !*error->text;
}

int wf_worker_pool_waiting(const wf_worker_pool *pool) { return (int)(pool->given - pool->taken); }

// The oldest that suits it, or else the oldest.
static int64_t choose_job(const wf_worker_pool *pool, int worker) {
    int64_t oldest = IDLE;
    for (int64_t job = pool->taken; job < pool->given; job++) {
        if (pool->ring[job % WF_JOBS_AHEAD].has_started) continue;
        if (pool->ring[job % WF_JOBS_AHEAD].job.worker == worker) return job;
        if (oldest == IDLE) oldest = job;
    }
    return oldest;
}

static void start_jobs(wf_worker_pool *pool) {
    for (process *each = pool->processes; each < pool->processes + pool->count; each++) {
        int worker = (int)(each - pool->processes);
        if (each->job != IDLE || *pool->failure.text) continue;
        if ((each->job = choose_job(pool, worker)) == IDLE) return;
        pool->ring[each->job % WF_JOBS_AHEAD].has_started = true;
        wf_play_job *job = &pool->ring[each->job % WF_JOBS_AHEAD].job;
        job->worker = worker;
        // If the process has gone, reading from it will tell.
        wf_pipe_write(each->channel, job, sizeof *job);
        WRITE_ITEMS(each->channel, job->moves);
        WRITE_ITEMS(each->channel, job->course);
    }
}

void wf_worker_pool_give(wf_worker_pool *pool, wf_play_job job) {
    pool->ring[pool->given++ % WF_JOBS_AHEAD].job = job;
    start_jobs(pool);
}

static void attend(wf_worker_pool *pool, double patience) {
    int pipes[2 * WF_JOBS_AHEAD], count = 0;
    for (const process *each = pool->processes; each < pool->processes + pool->count; each++) {
        if (each->job == IDLE) continue;
        pipes[count++] = each->channel;
        pipes[count++] = each->errors;
    }
    if (!wf_pipes_wait(pipes, count, patience)) return;
    for (process *each = pool->processes; each < pool->processes + pool->count; each++) {
        if (each->job == IDLE) continue;
        if (wf_pipes_wait(&each->errors, 1, 0)) hear_errors(each);
        if (!wf_pipes_wait(&each->channel, 1, 0)) continue;
        int slot = (int)(each->job % WF_JOBS_AHEAD);
        pool->ring[slot].is_done = read_result(each->channel, &pool->ring[slot].result);
        each->job = IDLE;
        if (pool->ring[slot].is_done) continue;
        dismiss(pool, each);
        if (!*pool->failure.text) wf_fail(&pool->failure, "the game ended its process");
    }
    start_jobs(pool);
}

bool wf_worker_pool_take(wf_worker_pool *pool, wf_play_job *job, wf_job_result *result) {
    int slot = (int)(pool->taken % WF_JOBS_AHEAD);
    if (pool->ring[slot].is_done) attend(pool, 0);
    while (!pool->ring[slot].is_done && !*pool->failure.text) attend(pool, 1);
    bool is_done = pool->ring[slot].is_done;
    *job = pool->ring[slot].job;
    *result = pool->ring[slot].result;
    if (!is_done) wf_job_result_free(result);
    memset(&pool->ring[slot], 0, sizeof pool->ring[slot]);
    pool->taken++;
    return is_done;
}
