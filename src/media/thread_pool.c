#include "media/thread_pool.h"

#include "media/sdl.h"

struct wf_thread_pool {
    WF_ARRAY(SDL_Thread *) threads;
    SDL_sem *begun, *finished; // Each is posted once a thread for each run.
    wf_job *job;               // NULL tells the threads to end.
    void *user;
    int count;
    SDL_atomic_t next;
};

static void take_jobs(wf_thread_pool *pool) {
    for (int number; (number = SDL_AtomicAdd(&pool->next, 1)) < pool->count;)
        pool->job(pool->user, number);
}

static int work(void *user) {
    wf_thread_pool *pool = user;
    while (SDL_SemWait(pool->begun) == 0 && pool->job) {
        take_jobs(pool);
        SDL_SemPost(pool->finished);
    }
    return 0;
}

wf_thread_pool *wf_thread_pool_new(int size) {
    wf_thread_pool *pool = wf_allocate(sizeof *pool);
    *pool = (wf_thread_pool){.begun = SDL_CreateSemaphore(0), .finished = SDL_CreateSemaphore(0)};
    bool held = wf_cpu_timer_hold(true);
    for (int i = 1; i < size && pool->begun && pool->finished; i++) {
        SDL_Thread *thread = SDL_CreateThread(work, "weft worker", pool);
        if (thread) WF_PUSH(&pool->threads, thread);
    }
    wf_cpu_timer_hold(held);
    return pool;
}

static void wake(wf_thread_pool *pool) {
    for (int i = 0; i < pool->threads.count; i++) SDL_SemPost(pool->begun);
}

void wf_thread_pool_free(wf_thread_pool *pool) {
    pool->job = NULL;
    wake(pool);
    WF_EACH (thread, &pool->threads) SDL_WaitThread(*thread, NULL);
    WF_FREE(&pool->threads);
    SDL_DestroySemaphore(pool->begun);
    SDL_DestroySemaphore(pool->finished);
    wf_free(pool);
}

void wf_thread_pool_run(wf_thread_pool *pool, int count, wf_job *job, void *user) {
    pool->job = job;
    pool->user = user;
    pool->count = count;
    SDL_AtomicSet(&pool->next, 0);
    wake(pool);
    take_jobs(pool);
    for (int i = 0; i < pool->threads.count; i++) SDL_SemWait(pool->finished);
}
