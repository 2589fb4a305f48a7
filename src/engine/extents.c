#include "engine/extents.h"

#include "media/shapes.h"
#include "world/tiled/tilemap.h"

// Gives whether it is visible.
static bool measure_look(const wf_look *look, wf_extent *extent) {
    extent->layer = look->layer;
    extent->parallax =
        (wf_xy){look->parallax * look->parallax_x, look->parallax * look->parallax_y};
    return look->visible;
}

static int frames_along(int length, int frame, const wf_sprite *sprite) {
    int count = (length - 2 * sprite->margin + sprite->spacing) / (frame + sprite->spacing);
    return count > 1 ? count : 1;
}

wf_box wf_sprite_frame(const wf_sprite *sprite, const wf_image *image) {
    int width = sprite->frame_width, height = sprite->frame_height;
    if (!width && !height) return (wf_box){0, 0, image->width, image->height};
    if (!width) width = image->width - 2 * sprite->margin;
    if (!height) height = image->height - 2 * sprite->margin;
    if (width <= 0 || height <= 0) return (wf_box){0};
    int columns = frames_along(image->width, width, sprite),
        row = sprite->frame / columns % frames_along(image->height, height, sprite);
    double left = sprite->margin + sprite->frame % columns * (width + sprite->spacing),
           top = sprite->margin + row * (height + sprite->spacing);
    return (wf_box){left, top, fmin(left + width, image->width), fmin(top + height, image->height)};
}

wf_xy wf_sprite_size(const wf_sprite *sprite, wf_box frame) {
    return (wf_xy){sprite->width > 0 ? sprite->width : frame.right - frame.left,
                   sprite->height > 0 ? sprite->height : frame.bottom - frame.top};
}

wf_affine wf_sprite_placement(const wf_sprite *sprite, wf_xy size) {
    double x = sprite->flip_x ? -1 : 1, y = sprite->flip_y ? -1 : 1;
    return (wf_affine){
        {x, 0}, {0, y}, {x * (sprite->offset_x - size.x / 2), y * (sprite->offset_y - size.y / 2)}};
}

static bool measure_sprite(wf_assets *assets, wf_world *world, wf_figure *figure,
                           wf_extent *extent) {
    (void)world;
    const wf_sprite *sprite = figure->data;
    if (!measure_look(&sprite->look, extent) || !*sprite->image) return false;
    wf_error error;
    wf_image *image = wf_images_get(&assets->images, sprite->image, &error);
    figure->picture = image;
    // One that failed is drawn wherever it is, to be reported.
    extent->everywhere = !image || (sprite->repeat_x && sprite->width == 0) ||
                         (sprite->repeat_y && sprite->height == 0);
    if (!image) return true;
    wf_box frame = wf_sprite_frame(sprite, image);
    wf_xy size = wf_sprite_size(sprite, frame);
    extent->bounds =
        wf_affine_bounds(wf_sprite_placement(sprite, size), (wf_box){0, 0, size.x, size.y});
    return !wf_box_empty(frame);
}

wf_box wf_shape_box(const wf_shape *shape) {
    return shape->type == WF_CIRCLE ? wf_box_centred(2 * shape->radius, 2 * shape->radius)
                                    : wf_box_centred(shape->width, shape->height);
}

static bool measure_shape(wf_assets *assets, wf_world *world, wf_figure *figure,
                          wf_extent *extent) {
    (void)assets, (void)world;
    const wf_shape *shape = figure->data;
    figure->triangles.count = 0;
    extent->bounds = shape->type == WF_POLYGON
                         ? wf_stroke_bounds(shape->points, shape->outline_width, true)
                         : wf_box_grown(wf_shape_box(shape), shape->outline_width / 2);
    return measure_look(&shape->look, extent);
}

static bool measure_line(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent) {
    (void)assets, (void)world;
    const wf_line *line = figure->data;
    extent->bounds = wf_stroke_bounds(line->points, line->width, line->closed);
    return measure_look(&line->look, extent);
}

static bool measure_particles(wf_assets *assets, wf_world *world, wf_figure *figure,
                              wf_extent *extent) {
    (void)world;
    const wf_cloud *cloud = figure->data;
    const wf_particles *style = cloud->style;
    wf_error error;
    wf_image *image = *style->image ? wf_images_get(&assets->images, style->image, &error) : NULL;
    figure->picture = image;
    extent->everywhere = *style->image && !image;
    double reach = fmax(style->size, style->end_size) / 2 *
                   hypot(1, image ? (double)image->height / image->width : 1);
    WF_EACH (p, &cloud->particles) {
        wf_box box = wf_box_grown(wf_box_between(p->from, p->now), reach * p->scale);
        extent->bounds = p == cloud->particles.items ? box : wf_box_union(extent->bounds, box);
    }
    return measure_look(&style->look, extent);
}

wf_font *wf_font_or_built_in(wf_assets *assets, const char *path, wf_error *error) {
    error->text[0] = '\0';
    wf_font *font = *path ? wf_fonts_get(&assets->fonts, path, error) : NULL;
    return font ? font : wf_fonts_built_in(&assets->fonts);
}

wf_text_style wf_widget_text_style(wf_font *font, double size, const wf_widget *widget) {
    return (wf_text_style){font, size, wf_rgba_of(widget->color), .align = (wf_align)widget->align};
}

wf_box wf_label_world_box(const wf_widget *label, wf_text_style *style) {
    style->wrap = label->width;
    wf_xy size = wf_measure_text(style, wf_widget_text(label));
    double left = label->width > 0 ? -label->width / 2 : -size.x * label->align / 2;
    return (wf_box){left, -size.y / 2, left + fmax(size.x, label->width), size.y / 2};
}

static bool measure_label(wf_assets *assets, wf_world *world, wf_figure *figure,
                          wf_extent *extent) {
    (void)world;
    const wf_widget *label = figure->data;
    if (label->space != WF_SPACE_WORLD || !label->visible) return false;
    wf_error reported_when_drawn;
    wf_text_style style = wf_widget_text_style(
        wf_font_or_built_in(assets, label->font, &reported_when_drawn), label->size, label);
    wf_box box = wf_label_world_box(label, &style);
    extent->bounds = wf_box_grown(box, ceil(wf_text_size(&style) / 4)); // Glyphs may overhang.
    extent->layer = label->layer;
    return true;
}

// False if there is no map. Art that failed leaves no picture, and is reported when it is drawn.
static bool find_art(wf_assets *assets, const wf_tiled_map *map, wf_figure *figure) {
    wf_tiled_fault fault;
    figure->picture = map ? wf_map_art_get(&assets->gallery, map, &fault) : NULL;
    return map != NULL;
}

static bool measure_map(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent) {
    wf_tilemap *tilemap = figure->data;
    if (!tilemap->visible || !wf_tilemap_open(world, figure->entity, tilemap)) return false;
    extent->bounds = tilemap->map->bounds;
    extent->layer = tilemap->layer;
    extent->everywhere = true;
    return find_art(assets, tilemap->map, figure);
}

wf_xy wf_tile_picture_size(const wf_map_art *art, wf_tile tile) {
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
    wf_xy size = wf_tile_picture_size(art, wf_tiled_tile_of(art->map, (uint32_t)self->tile));
    extent->bounds = wf_box_centred(size.x, size.y);
    return size.x > 0;
}

// Each fills in the extent, or gives false if nothing shows. It is asked again only once the figure
// has changed.
static const struct {
    const wf_component *component;
    bool (*measure)(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent);
} measures[] = {
    {&wf_sprite_component, measure_sprite}, {&wf_shape_component, measure_shape},
    {&wf_line_component, measure_line},     {&wf_particles_component, measure_particles},
    {&wf_label_component, measure_label},   {&wf_tilemap_component, measure_map},
    {&wf_tile_component, measure_tile},
};

bool wf_measure_figure(void *user, wf_world *world, wf_figure *figure, wf_extent *extent) {
    for (int i = 0; i < WF_COUNT(measures); i++)
        if (measures[i].component == figure->component)
            return measures[i].measure(user, world, figure, extent);
    return false;
}
