// Threads that share out numbered jobs with the one that calls them, and sleep in between.
#pragma once

typedef struct wf_thread_pool wf_thread_pool;
typedef void wf_job(void *user, int number);

// `size` counts the caller. The pool is smaller if threads cannot be had.
wf_thread_pool *wf_thread_pool_new(int size);
void wf_thread_pool_free(wf_thread_pool *pool);
// Does each job from 0 to before `count` once, and returns when all are done.
void wf_thread_pool_run(wf_thread_pool *pool, int count, wf_job *job, void *user);
