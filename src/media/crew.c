#include "media/crew.h"

#include "media/sdl.h"

struct wf_crew {
    WF_ARRAY(SDL_Thread *) threads;
    SDL_sem *begun, *finished; // Each is posted once a thread for each run.
    wf_job *job;               // NULL tells the threads to end.
    void *user;
    int count;
    SDL_atomic_t next;
};

static void take_jobs(wf_crew *crew) {
    for (int number; (number = SDL_AtomicAdd(&crew->next, 1)) < crew->count;)
        crew->job(crew->user, number);
}

static int work(void *user) {
    wf_crew *crew = user;
    while (SDL_SemWait(crew->begun) == 0 && crew->job) {
        take_jobs(crew);
        SDL_SemPost(crew->finished);
    }
    return 0;
}

wf_crew *wf_crew_new(int size) {
    wf_crew *crew = wf_allocate(sizeof *crew);
    *crew = (wf_crew){.begun = SDL_CreateSemaphore(0), .finished = SDL_CreateSemaphore(0)};
    bool held = wf_cpu_timer_hold(true);
    for (int i = 1; i < size && crew->begun && crew->finished; i++) {
        SDL_Thread *thread = SDL_CreateThread(work, "weft crew", crew);
        if (thread) WF_PUSH(&crew->threads, thread);
    }
    wf_cpu_timer_hold(held);
    return crew;
}

static void wake(wf_crew *crew) {
    for (int i = 0; i < crew->threads.count; i++) SDL_SemPost(crew->begun);
}

void wf_crew_free(wf_crew *crew) {
    crew->job = NULL;
    wake(crew);
    WF_EACH (thread, &crew->threads) SDL_WaitThread(*thread, NULL);
    WF_FREE(&crew->threads);
    SDL_DestroySemaphore(crew->begun);
    SDL_DestroySemaphore(crew->finished);
    free(crew);
}

void wf_crew_run(wf_crew *crew, int count, wf_job *job, void *user) {
    crew->job = job;
    crew->user = user;
    crew->count = count;
    SDL_AtomicSet(&crew->next, 0);
    wake(crew);
    take_jobs(crew);
    for (int i = 0; i < crew->threads.count; i++) SDL_SemWait(crew->finished);
}
