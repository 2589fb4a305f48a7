// The painters of the `tilemap` and `tile` components.
#include "engine/draw/painters.h"
#include "world/tiled/tilemap.h"

// False if there is no map. Art that failed leaves no picture, and is reported when it is drawn.
static bool find_art(wf_assets *assets, const wf_tiled_map *map, wf_figure *figure) {
    wf_tiled_fault fault;
    figure->picture = map ? wf_map_art_get(&assets->gallery, map, &fault) : NULL;
    return map != NULL;
}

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

static bool measure_map(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent) {
    wf_tilemap *tilemap = figure->data;
    if (!tilemap->visible || !wf_tilemap_open(world, figure->entity, tilemap)) return false;
    extent->bounds = tilemap->map->bounds;
    extent->layer = tilemap->layer;
    extent->everywhere = true;
    return find_art(assets, tilemap->map, figure);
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
    wf_draw_map_layer(&drawing, item->part, &tilemap->layers[item->part].cells);
}

const wf_painter wf_tilemap_painter = {&wf_tilemap_component, measure_map, layer_of_part, draw_map};

static wf_xy size_of(const wf_map_art *art, wf_tile tile) {
    return wf_box_size(wf_tile_picture_of(art, tile).part);
}

static bool measure_tile(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent) {
    const wf_lone_tile *self = figure->data;
    if (!self->visible || !*self->file) return false;
    wf_tiled_fault fault;
    find_art(assets, wf_world_map(world, self->file, &fault), figure);
    const wf_map_art *art = figure->picture;
    extent->layer = self->layer;
    extent->everywhere = !art;
    if (!art) return true;
    wf_xy size = size_of(art, wf_tiled_tile_of(art->map, (uint32_t)self->tile));
    extent->bounds = wf_box_centred(size.x, size.y);
    return size.x > 0;
}

static void draw_tile(const wf_view *view, const wf_draw_item *item) {
    const wf_lone_tile *self = item->figure->data;
    wf_map_drawing drawing;
    if (!begin(view, item, self->file, &drawing)) return;
    wf_tile tile = wf_tiled_tile_of(drawing.art->map, (uint32_t)self->tile);
    wf_xy size = size_of(drawing.art, tile);
    wf_draw_tile(&drawing, (wf_paint){.color = wf_rgba_of(self->tint)}, tile, size,
                 wf_affine_shift(-size.x / 2, -size.y / 2));
}

const wf_painter wf_tile_painter = {
    .component = &wf_tile_component, .measure = measure_tile, .draw = draw_tile};
