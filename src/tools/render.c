#include "tools/render.h"

#include "base/limits.h"
#include "present/draw/tiles.h"
#include "present/draw/view.h"

// Readies a canvas for the whole pixels that a box reaches into. False after reporting why not.
static bool frame(wf_project *project, wf_canvas *canvas, wf_box box) {
    if (wf_box_empty(box)) box = (wf_box){0, 0, 1, 1};
    box = (wf_box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
    wf_xy size = wf_box_size(box);
    if (!(size.x <= WF_MAX_IMAGE_SIDE && size.y <= WF_MAX_IMAGE_SIDE)) {
        wf_report_add(&project->report, WF_ERROR, (wf_position){project->path, 1, 1}, NULL,
                      "the picture would be %.0f by %.0f, past the limit of %d pixels a side",
                      size.x, size.y, WF_MAX_IMAGE_SIDE);
        return false;
    }
    wf_canvas_begin(canvas, (int)size.x, (int)size.y);
    canvas->transform = wf_affine_shift(-box.left, -box.top);
    return true;
}

static void render_map(wf_project *project, wf_canvas *canvas, const char *output) {
    wf_tiled_maps maps = {0};
    wf_fonts fonts = {0};
    wf_map_gallery gallery = {.images = &(wf_images){0}, .fonts = &fonts};
    wf_tiled_fault fault;
    const wf_tiled_map *map = wf_tiled_get(&maps, NULL, project->path, &fault);
    wf_map_art *art = map ? wf_map_art_get(&gallery, map, &fault) : NULL;
    if (!art)
        wf_report_add(&project->report, WF_ERROR, fault.position, NULL, "%s", fault.error.text);
    if (art && map->warning)
        wf_report_add(&project->report, WF_WARNING, map->warning_position, NULL, "%s",
                      map->warning);
    if (art && frame(project, canvas, map->bounds)) {
        wf_draw_map(&(wf_map_drawing){.art = art, .canvas = canvas});
        wf_project_save_picture(project, canvas, output);
    }
    wf_map_gallery_free(&gallery);
    wf_fonts_free(&fonts);
    wf_tiled_maps_free(&maps);
}

static void render_level(wf_project *project, wf_canvas *canvas, const char *output) {
    wf_engine *engine = wf_project_engine(project, (wf_engine_desc){.uses_assets = true});
    wf_error error;
    const char *level = project->file;
    if (!level) level = wf_project_first_level(project, wf_engine_game(engine), &error);
    if (!level && !project->report.errors) wf_project_fault(project, error.text);
    if (level && wf_engine_load(engine, level) && !project->report.errors &&
        frame(project, canvas, wf_engine_level_bounds(engine))) {
        wf_engine_draw_level(engine, canvas, canvas->transform);
        wf_project_save_picture(project, canvas, output);
    }
    wf_engine_free(engine);
}

void wf_project_render(wf_project *project, const char *output) {
    wf_canvas canvas = {0};
    bool is_map = project->file && wf_tiled_is_map(project->root, project->file);
    (is_map ? render_map : render_level)(project, &canvas, output);
    wf_canvas_free(&canvas);
}
