// A proxy's quick answer about two bodies is the one that their outlines give.
#include "random_world.h"
#include "world/physics/proxy.h"

// Often on whole pixels and quarter turns, where shapes share an edge exactly.
static wf_pose random_pose(wf_random *random, bool on_grid) {
    cpVect at = {between(random, -25, 25), between(random, -25, 25)};
    double angle = chance(random, 0.5) ? 0 : between(random, -400, 400);
    return on_grid ? (wf_pose){{round(at.x), round(at.y)}, 90 * round(angle / 90)}
                   : (wf_pose){at, angle};
}

static wf_collider *random_body(stage *s, wf_random *random) {
    solid shape = add_solid(s, random_solid(random, round(between(random, 2, 16))), "kinematic",
                            (wf_xy){0}, 0);
    put(s, shape.entity, "body.sensor", YES);
    if (chance(random, 0.5)) {
        put(s, shape.entity, "body.shape", TEXT("box"));
        put(s, shape.entity, "body.width", N(round(between(random, 1, 30))));
        put(s, shape.entity, "body.height", N(round(between(random, 1, 30))));
    }
    return wf_entity_body(s->world, shape.entity)->collider;
}

static void verdicts_agree_with_outlines(void **state) {
    stage *s = load(state, ENTITIES(""));
    int counts[WF_UNSURE + 1] = {0};
    for (int seed = 0; seed < seeds(200); seed++) {
        wf_random random = {(uint64_t)seed};
        wf_collider *pair[] = {random_body(s, &random), random_body(s, &random)};
        for (int round = 0; round < 50; round++) {
            wf_proxy proxies[2];
            wf_passing passings[2];
            for (int i = 0; i < 2; i++) {
                wf_pose to = random_pose(&random, round % 2), from = random_pose(&random, true);
                if (chance(&random, 0.5)) from.position = cpvlerp(to.position, from.position, 0.1);
                if (chance(&random, 0.7)) from.angle = to.angle + between(&random, -1, 1) * i * 20;
                passings[i] = (wf_passing){pair[i], pair[i]->from = from, pair[i]->pose = to};
                proxies[i] = wf_proxy_of(pair[i]);
            }
            wf_proxy_verdict verdict = wf_proxies_compare(&proxies[0], &proxies[1]);
            counts[verdict]++;
            if (verdict == WF_UNSURE) continue;
            wf_encounter met = wf_colliders_encounter(passings[0], passings[1]);
            assert_int_equal(met.inside, verdict == WF_INSIDE);
            assert_true(verdict != WF_CLEAR || met.time > 1);
        }
    }
    for (int i = 0; i < WF_COUNT(counts); i++) assert_true(counts[i] > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(verdicts_agree_with_outlines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
