#include "engine/extents.h"

#include "base/files.h"
#include "engine/pictures.h"
#include "media/shapes.h"
#include "world/tiled/tilemap.h"

// Gives whether it is visible.
static bool measure_look(const wf_look *look, wf_extent *extent) {
    extent->layer = look->layer;
    extent->sort_offset = look->sort_offset;
    extent->parallax =
        (wf_xy){look->parallax * look->parallax_x, look->parallax * look->parallax_y};
    return look->visible;
}

static int frames_along(int length, int frame, const wf_sprite *sprite) {
    int count = (length - 2 * sprite->margin + sprite->spacing) / (frame + sprite->spacing);
    return count > 1 ? count : 1;
}

// Frames count along each row, and start again past the last.
static wf_box cell_of_grid(const wf_sprite *sprite, wf_xy whole) {
    int width = sprite->frame_width, height = sprite->frame_height;
    if (!width) width = (int)whole.x - 2 * sprite->margin;
    if (!height) height = (int)whole.y - 2 * sprite->margin;
    if (width <= 0 || height <= 0) return (wf_box){0};
    int columns = frames_along((int)whole.x, width, sprite),
        row = sprite->frame / columns % frames_along((int)whole.y, height, sprite);
    double left = sprite->margin + sprite->frame % columns * (width + sprite->spacing),
           top = sprite->margin + row * (height + sprite->spacing);
    return (wf_box){left, top, fmin(left + width, whole.x), fmin(top + height, whole.y)};
}

static bool picture_in_sheet(wf_assets *assets, const wf_figure *measured, wf_picture *picture,
                             wf_error *error) {
    const wf_sprite *sprite = measured->data;
    const wf_sheet *sheet = wf_sheets_get(&assets->sheets, sprite->sheet, error);
    wf_image *image = measured->picture;
    if (sheet && !image) image = wf_sheet_image(assets, sheet, error);
    if (!sheet || !image) return false;
    *picture = wf_picture_of_frame(image, wf_sheet_frame_at(sheet, sprite->frame));
    return true;
}

// A figure keeps its image, unless that has a name with a frame in it.
bool wf_sprite_frame_of(wf_assets *assets, const wf_figure *measured, wf_sprite_frame *frame,
                        wf_error *error) {
    const wf_sprite *sprite = measured->data;
    wf_picture *picture = &frame->picture;
    if (measured->picture && !*sprite->sheet)
        *picture = wf_picture_of_image(measured->picture);
    else if (*sprite->sheet ? !picture_in_sheet(assets, measured, picture, error)
                            : !wf_picture_named(assets, sprite->image, picture, error))
        return false;
    bool is_grid = (sprite->frame_width || sprite->frame_height) && !*sprite->sheet;
    frame->piece = is_grid ? cell_of_grid(sprite, picture->size) : wf_picture_box(picture);
    frame->pivot =
        is_grid || wf_box_empty(frame->piece)
            ? (wf_xy){0.5, 0.5}
            : (wf_xy){picture->pivot.x / picture->size.x, picture->pivot.y / picture->size.y};
    return true;
}

static wf_xy drawn_size(const wf_sprite *sprite, wf_box piece) {
    return (wf_xy){sprite->width > 0 ? sprite->width : piece.right - piece.left,
                   sprite->height > 0 ? sprite->height : piece.bottom - piece.top};
}

wf_affine wf_sprite_placement(const wf_sprite *sprite, const wf_sprite_frame *frame) {
    wf_xy size = drawn_size(sprite, frame->piece);
    double x = sprite->flip_x ? -1 : 1, y = sprite->flip_y ? -1 : 1;
    return (wf_affine){{x, 0},
                       {0, y},
                       {x * (sprite->offset_x - size.x * frame->pivot.x),
                        y * (sprite->offset_y - size.y * frame->pivot.y)}};
}

static bool measure_sprite(wf_assets *assets, wf_world *world, wf_figure *figure,
                           wf_extent *extent) {
    const wf_sprite *sprite = figure->data;
    // One that is hidden still has feet, by which its children are sorted.
    bool is_visible = measure_look(&sprite->look, extent);
    if ((!is_visible && !wf_scene_sorts_by_y(world)) || (!*sprite->image && !*sprite->sheet))
        return false;
    wf_error error;
    wf_sprite_frame frame;
    figure->picture = NULL;
    bool loads = wf_sprite_frame_of(assets, figure, &frame, &error);
    // One that failed is drawn wherever it is, to be reported.
    extent->everywhere = !loads || (sprite->repeat_x && sprite->width == 0) ||
                         (sprite->repeat_y && sprite->height == 0);
    if (!loads) return is_visible;
    if (*sprite->sheet || !wf_sheet_path_length(sprite->image))
        figure->picture = frame.picture.image;
    wf_xy size = drawn_size(sprite, frame.piece);
    extent->bounds =
        wf_affine_bounds(wf_sprite_placement(sprite, &frame), (wf_box){0, 0, size.x, size.y});
    return is_visible && (*sprite->sheet || !wf_box_empty(frame.piece));
}

wf_mesh_pose wf_model_pose(const wf_model *model) {
    return (wf_mesh_pose){model->scale, model->yaw, model->roll, model->pitch, model->centered};
}

static bool measure_model(wf_assets *assets, wf_world *world, wf_figure *figure,
                          wf_extent *extent) {
    (void)world;
    const wf_model *model = figure->data;
    if (!*model->file) return false;
    const wf_mesh *mesh = wf_meshes_get(&assets->meshes, model->file, &(wf_error){0});
    extent->everywhere = !mesh;
    if (mesh) extent->bounds = wf_mesh_bounds(mesh, wf_model_pose(model));
    return measure_look(&model->look, extent);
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
    wf_picture picture = {.size = {1, 1}};
    extent->everywhere = *style->image && !wf_picture_named(assets, style->image, &picture, &error);
    double reach =
        fmax(style->size, style->end_size) / 2 * hypot(1, picture.size.y / fmax(picture.size.x, 1));
    WF_EACH (p, &cloud->particles) {
        wf_box box = wf_box_grown(wf_box_between(p->from, p->now), reach * p->scale);
        extent->bounds = p == cloud->particles.items ? box : wf_box_union(extent->bounds, box);
    }
    return measure_look(&style->look, extent);
}

wf_box wf_label_world_box(const wf_widget *label, wf_text_style *style) {
    style->wrap = label->width;
    wf_text_measure text = wf_text_measure_of(style, wf_widget_text(label));
    double left = label->width > 0 ? -label->width / 2
                                   : -text.size.x * wf_align_share(style->align, text.from_right);
    return (wf_box){left, -text.size.y / 2, left + fmax(text.size.x, label->width),
                    text.size.y / 2};
}

static bool measure_label(wf_assets *assets, wf_world *world, wf_figure *figure,
                          wf_extent *extent) {
    (void)world;
    const wf_widget *label = figure->data;
    if (label->space != WF_SPACE_WORLD || !label->visible) return false;
    wf_error reported_when_drawn;
    wf_text_style style = wf_widget_text_style(
        wf_fonts_get_or_default(&assets->fonts, label->font, &reported_when_drawn), label->size,
        label);
    wf_box box = wf_label_world_box(label, &style);
    extent->bounds = wf_box_grown(box, ceil(wf_text_size(&style) / 4)); // Glyphs may overhang.
    extent->layer = label->layer;
    return true;
}

static bool measure_bar(wf_assets *assets, wf_world *world, wf_figure *figure, wf_extent *extent) {
    (void)assets, (void)world;
    const wf_widget *bar = figure->data;
    extent->bounds = wf_bar_world_box(bar);
    extent->layer = bar->layer;
    return bar->space == WF_SPACE_WORLD && bar->visible;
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
    extent->sort_offset = self->sort_offset;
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
    {&wf_tile_component, measure_tile},     {&wf_model_component, measure_model},
    {&wf_bar_component, measure_bar},
};

bool wf_measure_figure(void *user, wf_world *world, wf_figure *figure, wf_extent *extent) {
    for (int i = 0; i < WF_COUNT(measures); i++)
        if (measures[i].component == figure->component)
            return measures[i].measure(user, world, figure, extent);
    return false;
}

static wf_xy picture_size(void *assets, const char *name) {
    wf_picture picture;
    wf_error reported_when_drawn;
    return *name && wf_picture_named(assets, name, &picture, &reported_when_drawn) ? picture.size
                                                                                   : (wf_xy){0, 0};
}

wf_rulers wf_rulers_of(wf_assets *assets) {
    return (wf_rulers){&assets->fonts, picture_size, .user = assets};
}
