// The `boxes` workload on Chipmunk alone. It matches the level in workloads.lua.
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <time.h>

enum { COLUMNS = 40, ROWS = 50, SIZE = 16, SPACING = 18, TICKS = 600 };
// As Weft has them: src/world/physics/sleep.c, and WF_PILE_SUBSTEPS from the first touch on.
enum { SUBSTEPS = 4, FALLING_TICKS = 12 };
#define REST_SPEED 0.5
#define REST_SECONDS 0.75

static void add_box(cpSpace *space, cpBody *body, cpVect centre, cpFloat width, cpFloat height) {
    cpBodySetPosition(cpSpaceAddBody(space, body), centre);
    cpShapeSetFriction(cpSpaceAddShape(space, cpBoxShapeNew(body, width, height, 0)), 0.6);
}

static void count_if_inside(cpBody *body, void *count) {
    cpVect at = cpBodyGetPosition(body);
    *(int *)count += at.x >= 0 && at.x <= 1000 && at.y >= -1000 && at.y <= 0;
}

int main(void) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, 900));
    cpSpaceSetCollisionPersistence(space, SUBSTEPS + 1);
    cpSpaceSetIdleSpeedThreshold(space, REST_SPEED);
    cpSpaceSetSleepTimeThreshold(space, REST_SECONDS);
    add_box(space, cpBodyNewStatic(), cpv(500, 50), 1200, 100);
    add_box(space, cpBodyNewStatic(), cpv(-50, -500), 100, 1000);
    add_box(space, cpBodyNewStatic(), cpv(1050, -500), 100, 1000);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            add_box(space, cpBodyNew(1, cpMomentForBox(1, SIZE, SIZE)),
                    cpv(149 + column * SPACING + (row * COLUMNS + column) % 3, -20 - row * SPACING),
                    SIZE, SIZE);

    clock_t start = clock();
    for (int tick = 0; tick < TICKS; tick++) {
        int substeps = tick < FALLING_TICKS ? 1 : SUBSTEPS;
        for (int i = 0; i < substeps; i++) cpSpaceStep(space, 1.0 / 60 / substeps);
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    int inside = 0;
    cpSpaceEachBody(space, count_if_inside, &inside);
    printf("seconds=%.6f checksum=%d\n", seconds, inside);
    return 0;
}
