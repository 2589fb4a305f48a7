#include "tools/explore/route.h"

void wf_moves_add(wf_moves *moves, const wf_move *more, int count) {
    for (int i = 0; i < count; i++) WF_PUSH(moves, more[i]);
}

int64_t wf_moves_ticks(const wf_move *moves, int count) {
    int64_t ticks = 0;
    for (int i = 0; i < count; i++) ticks += moves[i].ticks;
    return ticks;
}

void wf_moves_cut(wf_moves *moves, int64_t ticks) {
    int kept = 0;
    for (; kept < moves->count && ticks > 0; ticks -= moves->items[kept++].ticks)
        if (moves->items[kept].ticks > ticks) moves->items[kept].ticks = (uint8_t)ticks;
    moves->count = kept;
}

uint64_t wf_move_hash(uint64_t before, const wf_move *move) {
    wf_hash hash = {.bits = before};
    WF_HASH_INTEGERS(&hash, (int64_t)move->held, move->x, move->y, move->pointing, move->ticks,
                     move->typed);
    if (move->pointing == WF_POINTER_DRAGS) WF_HASH_INTEGERS(&hash, move->to_x, move->to_y);
    return hash.bits;
}

wf_route *wf_route_extend(wf_route *before, wf_move move, int64_t *alive) {
    wf_route *route = wf_allocate(sizeof *route);
    *route = (wf_route){before, move, (before ? before->ticks : 0) + move.ticks, .users = 1};
    if (before) before->users++;
    ++*alive;
    return route;
}

void wf_route_set(wf_route **holder, wf_route *route, int64_t *alive) {
    wf_route *old = *holder;
    if (route) route->users++;
    *holder = route;
    while (old && !--old->users) {
        wf_route *before = old->before;
        wf_free(old);
        --*alive;
        old = before;
    }
}

wf_moves wf_route_moves(const wf_route *route) {
    int count = 0;
    for (const wf_route *each = route; each; each = each->before) count++;
    wf_moves moves = {wf_allocate((size_t)(count + 1) * sizeof(wf_move)), count, count + 1};
    for (; route; route = route->before) moves.items[--count] = route->move;
    return moves;
}
