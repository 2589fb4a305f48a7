// Workers, each in a process of its own. Results come back in the order of their jobs, and no more
// than WF_JOBS_AHEAD jobs are ever given ahead, so nothing depends on how many processes there are.
#pragma once

#include "tools/explore/worker.h"

enum { WF_JOBS_AHEAD = 16, WF_SNAPSHOT_MEGABYTES = 768 }; // The second is for them all.

typedef struct wf_worker_pool wf_worker_pool;

wf_worker_pool *wf_worker_pool_new(const wf_quest *quest, int processes);
// False if a worker has ended badly, now or before.
bool wf_worker_pool_free(wf_worker_pool *pool, wf_error *error);

int wf_worker_pool_waiting(const wf_worker_pool *pool); // Jobs whose results have not been taken.
void wf_worker_pool_give(wf_worker_pool *pool, wf_play_job job); // Takes its arrays.
// Waits for the oldest job, and hands it back. False, with an empty result, if a worker has failed.
bool wf_worker_pool_take(wf_worker_pool *pool, wf_play_job *job, wf_job_result *result);
