#include "tools/explore/worker.h"

#include "base/platform.h"
#include "engine/snapshot.h"
#include "tools/explore/improviser.h"

enum { SLOTS = 1 << 14, MOST_EXTRA_TICKS = 400, PAUSE_STEP = 12 };

// A snapshot is taken once play has cost far more than one does.
static const double SECONDS_BETWEEN_SNAPSHOTS = 0.004;

typedef struct kept_state {
    uint64_t route; // A hash of its moves.
    wf_snapshot *snapshot;
    __typeof__(((wf_explored_game *)NULL)->memory) memory;
    bool is_recent;
} kept_state;

struct wf_worker {
    wf_explored_game game;
    kept_state *start;
    kept_state *slots[SLOTS]; // By route. A newcomer takes the place of the one that is there.
    int count, hand;
    size_t most_bytes;
    uint64_t route; // Where the game is.
    double kept_at;
};

void wf_play_job_free(wf_play_job *job) {
    WF_FREE(&job->moves);
    WF_FREE(&job->course);
}

void wf_job_result_free(wf_job_result *result) {
    WF_FREE(&result->sights);
    WF_FREE(&result->moves);
    WF_FREE(&result->looks);
    WF_FREE(&result->readings);
    wf_notices_free(&result->notices);
}

static kept_state *take_state(wf_worker *worker, uint64_t route) {
    kept_state *state = wf_allocate(sizeof *state);
    *state = (kept_state){route, wf_snapshot_take(worker->game.engine), worker->game.memory, true};
    worker->count++;
    return state;
}

static void drop(wf_worker *worker, kept_state **slot) {
    if (!*slot) return;
    wf_snapshot_free((*slot)->snapshot);
    wf_free(*slot);
    *slot = NULL;
    worker->count--;
}

// To make room, a hand goes round and drops those that were not used since it last came by.
static void keep(wf_worker *worker) {
    uint64_t route = worker->route;
    drop(worker, &worker->slots[route % SLOTS]);
    worker->slots[route % SLOTS] = take_state(worker, route);
    worker->kept_at = wf_clock_seconds();
    while (worker->count > 1 &&
           wf_snapshots_size(worker->game.engine) + (size_t)worker->count * sizeof(kept_state) >
               worker->most_bytes) {
        kept_state **slot = &worker->slots[worker->hand = (worker->hand + 1) % SLOTS];
        if (*slot && (*slot)->is_recent)
            (*slot)->is_recent = false;
        else
            drop(worker, slot);
    }
}

wf_worker *wf_worker_new(const wf_quest *quest, size_t snapshot_bytes) {
    wf_worker *worker = wf_allocate(sizeof *worker);
    worker->most_bytes = snapshot_bytes;
    wf_explored_game_open(&worker->game, quest);
    worker->start = take_state(worker, 0);
    return worker;
}

void wf_worker_free(wf_worker *worker) {
    for (int i = 0; i < SLOTS; i++) drop(worker, &worker->slots[i]);
    drop(worker, &worker->start);
    wf_explored_game_close(&worker->game);
    wf_free(worker);
}

static void play(wf_worker *worker, const wf_move *move) {
    wf_explored_game_play(&worker->game, move);
    worker->route = wf_move_hash(worker->route, move);
    if (wf_clock_seconds() - worker->kept_at > SECONDS_BETWEEN_SNAPSHOTS) keep(worker);
}

// Restores the latest state on the way that it has, and plays the rest.
static void go_to(wf_worker *worker, const wf_move *moves, int count) {
    kept_state *nearest = worker->start;
    int done = 0;
    uint64_t route = 0;
    for (int i = 0; i < count; i++) {
        route = wf_move_hash(route, &moves[i]);
        kept_state *state = worker->slots[route % SLOTS];
        if (state && state->route == route) nearest = state, done = i + 1;
    }
    nearest->is_recent = true;
    wf_snapshot_restore(worker->game.engine, nearest->snapshot);
    worker->game.memory = nearest->memory;
    worker->route = nearest->route;
    worker->kept_at = wf_clock_seconds();
    for (int i = done; i < count; i++) play(worker, &moves[i]);
    if (done < count) keep(worker);
    wf_notices_free(&worker->game.notices);
    worker->game.counted.count = 0;
    worker->game.has_hung = false;
}

static void improvise(wf_worker *worker, const wf_play_job *job, wf_job_result *result) {
    wf_explored_game *game = &worker->game;
    uint64_t held = job->moves.count ? job->moves.items[job->moves.count - 1].held : 0;
    wf_improviser improviser = wf_improviser_new(game, job->style, job->seed, held);
    wf_pilot pilot = wf_pilot_new(game, job->course, ~job->seed, held);
    wf_game_look look = wf_take_look(game, &result->readings);
    WF_PUSH(&result->looks, look);
    // What follows a death, or being put back after a fall, is worth seeing only now and then.
    bool ends_early = look.health && job->seed % 8;
    int left = job->improvised, pause = job->pause;
    while (!wf_engine_is_over(game->engine) &&
           (left > 0 || (look.is_void && left > -MOST_EXTRA_TICKS))) {
        wf_move move = pause > 0 ? (wf_move){.ticks = PAUSE_STEP} : wf_improvise(&improviser, game);
        if (pause > 0)
            pause -= move.ticks;
        else if (!wf_pilot_steer(&pilot, game, &move))
            left -= move.ticks;
        play(worker, &move);
        wf_game_look before = look;
        look = wf_take_look(game, &result->readings);
        bool has_left = game->quest->stays && look.level != wf_hash_of_text(game->quest->level);
        look.is_void |= has_left || game->has_hung;
        WF_PUSH(&result->moves, move);
        WF_PUSH(&result->looks, look);
        if (has_left || game->has_hung) break;
        if (ends_early && !look.is_void &&
            (!look.health || (before.is_in_air && wf_was_put_elsewhere(&before, &look))))
            break;
    }
    result->waypoints_passed = pilot.passed;
    if (!look.is_void) result->sights = wf_list_sights(game);
}

wf_job_result wf_worker_do(wf_worker *worker, const wf_play_job *job) {
    wf_explored_game *game = &worker->game;
    wf_job_result result = {0};
    go_to(worker, job->moves.items, job->first_watched);
    for (int i = job->first_watched; i < job->moves.count; i++) {
        if (job->is_trial && wf_index_get(&game->notices.keys, job->wanted) >= 0) break;
        play(worker, &job->moves.items[i]);
    }
    if (!job->is_trial) improvise(worker, job, &result);
    result.has_hung = game->has_hung;
    result.notices = game->notices;
    game->notices = (wf_notices){0};
    return result;
}
