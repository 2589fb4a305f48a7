#include "world/physics/planes.h"

#define ROUNDING 1e-7
// A wedge may squeeze a body out this many times as fast as it closes. A narrower one crushes it.
#define MOST_SQUEEZE 4.0

void wf_planes_add(wf_planes *planes, wf_plane plane) {
    for (int i = 0; i < planes->count; i++) {
        wf_plane *same = &planes->items[i];
        if (!cpvnear(same->normal, plane.normal, ROUNDING)) continue;
        same->least = fmax(same->least, plane.least);
        same->wanted = fmax(same->wanted, plane.wanted);
        return;
    }
    if (planes->count < WF_MAX_PLANES) planes->items[planes->count++] = plane;
}

typedef struct problem {
    const wf_planes *planes;
    double bounds[WF_MAX_PLANES];
    cpVect desired, best;
    double cost;
} problem;

static void offer(problem *p, cpVect move) {
    double cost = cpvdistsq(move, p->desired), margin = ROUNDING * (1 + cpvlength(move) / 1000);
    if (!(cost < p->cost)) return;
    for (int i = 0; i < p->planes->count; i++)
        if (cpvdot(move, p->planes->items[i].normal) < p->bounds[i] - margin) return;
    p->best = move;
    p->cost = cost;
}

// A walker goes straight up out of a floor, so that it neither slips down a slope nor slows on it.
static cpVect way_out(cpVect normal, double floor_cosine, double heading) {
    if (wf_is_floor(normal, floor_cosine)) return cpv(0, 1 / normal.y);
    return wf_is_too_steep(normal, floor_cosine, heading) ? cpv(1 / normal.x, 0) : normal;
}

static void offer_slides(problem *p, double floor_cosine) {
    for (int i = 0; i < p->planes->count; i++) {
        cpVect normal = p->planes->items[i].normal;
        double lack = fmax(p->bounds[i] - cpvdot(p->desired, normal), 0);
        offer(p, cpvadd(p->desired, cpvmult(way_out(normal, floor_cosine, p->desired.x), lack)));
    }
}

static void offer_corners(problem *p) {
    for (int i = 0; i < p->planes->count; i++)
        for (int j = 0; j < i; j++) {
            cpVect a = p->planes->items[i].normal, b = p->planes->items[j].normal;
            double sine = cpvcross(a, b), push = fmax(fabs(p->bounds[i]), fabs(p->bounds[j]));
            if (fabs(sine) < ROUNDING) continue;
            cpVect move = cpvmult(
                cpvsub(cpvmult(cpvperp(a), p->bounds[j]), cpvmult(cpvperp(b), p->bounds[i])),
                1 / sine);
            if (cpvlength(move) <= cpvlength(p->desired) + MOST_SQUEEZE * push) offer(p, move);
        }
}

static bool solve(problem *p, double floor_cosine) {
    offer(p, p->desired);
    if (p->cost == INFINITY) offer_slides(p, floor_cosine);
    if (p->cost == INFINITY) offer_corners(p);
    // Where a walker's own ways out fail it, it goes as anything else would.
    if (p->cost == INFINITY && floor_cosine <= 1) offer_slides(p, 2);
    return p->cost < INFINITY;
}

bool wf_planes_solve(const wf_planes *planes, cpVect desired, double floor_cosine, cpVect *move) {
    problem p;
    p.planes = planes;
    p.desired = desired;
    p.cost = INFINITY;
    for (int attempt = 0; attempt < 2; attempt++) {
        for (int i = 0; i < planes->count; i++)
            p.bounds[i] = attempt ? planes->items[i].least : planes->items[i].wanted;
        if (!solve(&p, floor_cosine)) continue;
        *move = p.best;
        return true;
    }
    return false;
}
