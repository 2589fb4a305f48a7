#include "engine/draw/debug.h"

void wf_engine_draw_debug(wf_engine *engine, wf_canvas *canvas, double blend,
                          const wf_frame_times *times) {
    (void)engine, (void)canvas, (void)blend, (void)times;
}
