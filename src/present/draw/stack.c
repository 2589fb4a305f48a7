// Drawing the stack of screens, and the transition between one stack and the next.
#include "present/draw/drawing.h"

typedef struct frame {
    wf_engine *engine;
    wf_canvas *canvas;
    double blend;
    wf_outline_tally *outlines;
} frame;

// Where some screens stand: `away` is 0 in place, -1 before they come, and 1 once they have gone.
static void set_pose(wf_canvas *canvas, wf_transition_kind kind, double away) {
    static const wf_xy directions[] = {
        [WF_SLIDE_LEFT] = {-1, 0},
        [WF_SLIDE_RIGHT] = {1, 0},
        [WF_SLIDE_UP] = {0, -1},
        [WF_SLIDE_DOWN] = {0, 1},
    };
    wf_box whole = wf_canvas_whole(canvas);
    canvas->transform = wf_affine_shift(round(directions[kind].x * away * whole.right),
                                        round(directions[kind].y * away * whole.bottom));
    canvas->clip = wf_box_intersection(whole, wf_affine_bounds(canvas->transform, whole));
    canvas->opacity = kind == WF_FADE ? 1 - fabs(away) : 1;
}

static void draw_screens(const frame *f, const wf_screens *screens, int first, int end,
                         bool from_bottom) {
    for (int i = first; i < end; i++)
        wf_draw_screen(&(wf_drawing){.sim = wf_engine_simulation(f->engine),
                                     .screen = screens->items[i],
                                     .assets = wf_engine_assets(f->engine),
                                     .canvas = f->canvas,
                                     .blend = screens->items[i]->ticked ? f->blend : 1,
                                     .is_bottom = from_bottom && i == first,
                                     .outlines = f->outlines});
}

static void draw_transition(const frame *f, const wf_active_transition *active_transition,
                            double progress) {
    const wf_screens *stack = &wf_engine_simulation(f->engine)->screens,
                     *leaving = &active_transition->leaving;
    wf_transition_kind kind = active_transition->transition.kind;
    int first = active_transition->first_arriving;
    double eased = progress * progress * (3 - 2 * progress);
    if (kind == WF_FADE && first == 0) {
        // Whole levels fade through black, so that nothing shows through their sprites.
        const wf_screens *shown = progress < 0.5 ? leaving : stack;
        draw_screens(f, shown, 0, shown->count, true);
        f->canvas->opacity = 1 - fabs(2 * eased - 1);
        wf_canvas_box(f->canvas, &(wf_paint){.color = {0, 0, 0, 255}}, wf_canvas_whole(f->canvas));
        return;
    }
    draw_screens(f, stack, 0, first, true);
    set_pose(f->canvas, kind, eased);
    draw_screens(f, leaving, 0, leaving->count, first == 0);
    set_pose(f->canvas, kind,
             active_transition->leaving.count && !active_transition->replaces ? 0 : eased - 1);
    draw_screens(f, stack, first, stack->count, first == 0);
}

void wf_draw_stack(wf_engine *engine, wf_canvas *canvas, double blend, wf_outline_tally *outlines) {
    const wf_active_transition *active_transition = wf_engine_transition(engine);
    const wf_screens *stack = &wf_engine_simulation(engine)->screens;
    frame f = {engine, canvas, blend, outlines};
    double progress =
        active_transition->transition.kind == WF_CUT
            ? 1
            : ((double)(wf_engine_ticks(engine) - active_transition->began - 2) + blend) /
                  (double)active_transition->transition.ticks;
    if (progress < 1)
        draw_transition(&f, active_transition, fmax(progress, 0));
    else
        draw_screens(&f, stack, 0, stack->count, true);
    set_pose(canvas, WF_CUT, 0);
    wf_screen *resting = wf_engine_simulation(engine)->resting_box;
    if (resting) draw_screens(&f, &(wf_screens){.items = &resting, .count = 1}, 0, 1, false);
}

void wf_engine_draw(wf_engine *engine, wf_canvas *canvas, double blend) {
    wf_draw_stack(engine, canvas, blend, NULL);
}
