// The painters of the `tilemap` and `tile` components.
#include "present/draw/painters.h"
#include "present/draw/tiles.h"
#include "world/tiled/tilemap.h"

static bool begin(const wf_view *view, const wf_draw_item *item, const char *file,
                  wf_map_drawing *drawing) {
    const wf_drawing *frame = view->drawing;
    *drawing = (wf_map_drawing){.art = item->figure->picture,
                                .canvas = frame->canvas,
                                .milliseconds = wf_driver_now(frame->screen->driver) * 1000 /
                                                WF_TICKS_PER_SECOND,
                                .with_parallax = view->camera != NULL};
    wf_error error;
    if (!drawing->art && !wf_assets_inspect(frame->assets, WF_NAME_MAP, file, &error))
        wf_draw_item_complain(view, item, &error);
    return drawing->art != NULL;
}

static bool layer_of_part(const wf_figure *figure, int part, int32_t *layer) {
    const wf_tilemap *tilemap = figure->data;
    if (part >= tilemap->map->layers.count) return false;
    *layer = wf_tilemap_layer_depth(tilemap, tilemap->map->layers.items[part]);
    return true;
}

static void draw_map(const wf_view *view, const wf_draw_item *item) {
    const wf_tilemap *tilemap = item->figure->data;
    wf_map_drawing drawing;
    if (!begin(view, item, tilemap->file, &drawing)) return;
    drawing.tint = tilemap->tint;
    drawing.omitted = tilemap->omitted;
    drawing.only = item->piece < 0 ? NULL : &item->piece;
    wf_draw_map_layer(&drawing, item->part, &tilemap->layers[item->part].cells);
}

// A layer with parallax is scenery, and nothing walks behind it.
static bool add_objects(const wf_view *view, wf_sighting part) {
    const wf_figure *figure = part.figure;
    wf_map_art *art = figure->picture;
    int index = (int)(part.order - figure->order);
    wf_world *world = view->drawing->screen->world;
    const wf_tiled_layer *layer = art ? art->map->layers.items[index] : NULL;
    if (!layer || layer->kind != WF_OBJECT_LAYER || layer->parallax.x != 1 ||
        layer->parallax.y != 1)
        return false;
    wf_affine to_world = wf_affine_compose(wf_figure_place(world, figure, view->drawing->blend),
                                           wf_affine_shift(layer->offset.x, layer->offset.y)),
              to_layer;
    if (!layer->visible || !wf_affine_invert(to_world, &to_layer)) return true;
    wf_find_map_objects(art, index, wf_affine_bounds(to_layer, view->visible));
    WF_EACH (rank, &art->found) {
        const wf_tiled_object *object = &layer->objects.items[layer->drawn.items[*rank]];
        wf_box box = wf_map_object_bounds(art, object);
        box.bottom = fmax(box.top, box.bottom + wf_tiled_sort_offset(art->map, object));
        wf_scene_add_piece(world, part, *rank, wf_affine_bounds(to_world, box).bottom);
    }
    return true;
}

const wf_painter wf_tilemap_painter = {&wf_tilemap_component, layer_of_part, draw_map, add_objects};

static void draw_tile(const wf_view *view, const wf_draw_item *item) {
    const wf_lone_tile *self = item->figure->data;
    wf_map_drawing drawing;
    if (!begin(view, item, self->file, &drawing)) return;
    wf_tile tile = wf_tiled_tile_of(drawing.art->map, (uint32_t)self->tile);
    wf_xy size = wf_tile_picture_size(drawing.art, tile);
    wf_draw_tile(&drawing, (wf_paint){.color = wf_rgba_of(self->tint)}, tile, size,
                 wf_affine_shift(-size.x / 2, -size.y / 2));
}

const wf_painter wf_tile_painter = {.component = &wf_tile_component, .draw = draw_tile};
