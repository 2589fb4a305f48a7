// Threads that share out numbered jobs with the one that calls them, and sleep in between.
#pragma once

typedef struct wf_crew wf_crew;
typedef void wf_job(void *user, int number);

wf_crew *wf_crew_new(int size); // Counting the caller. It is smaller if threads cannot be had.
void wf_crew_free(wf_crew *crew);
// Does each job from 0 to before `count` once, and returns when all are done.
void wf_crew_run(wf_crew *crew, int count, wf_job *job, void *user);
