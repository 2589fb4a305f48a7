#include "tools/explore/level_picture.h"

#include "base/markup.h"
#include "present/draw/view.h"
#include "world/physics/outlines.h"

enum { MOST_PIXELS = 1 << 20, LONGEST_SIDE = 2400, MARGIN = 16 };

static void add_base64(wf_text *text, const wf_text *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->length; at += 3) {
        size_t count = bytes->length - at < 3 ? bytes->length - at : 3;
        uint32_t bits = 0;
        char group[] = "====";
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)(unsigned char)bytes->bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i <= count; i++) group[i] = digits[bits >> (18 - 6 * i) & 63];
        wf_text_add(text, group);
    }
}

static void add_drawing(wf_text *svg, wf_engine *engine, wf_box box) {
    wf_xy size = wf_box_size(box);
    double scale =
        fmin(fmin(1, sqrt(MOST_PIXELS / (size.x * size.y))), LONGEST_SIDE / fmax(size.x, size.y));
    wf_image *image = wf_image_new((int)ceil(size.x * scale), (int)ceil(size.y * scale));
    wf_canvas canvas = {0};
    wf_text png = {0};
    wf_canvas_begin(&canvas, image->width, image->height);
    wf_engine_draw_level(
        engine, &canvas,
        (wf_affine){{scale, 0}, {0, scale}, {-box.left * scale, -box.top * scale}});
    wf_canvas_render(&canvas, image);
    if (wf_image_encode(image, &png)) {
        wf_text_format(svg,
                       "<image x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" "
                       "href=\"data:image/png;base64,",
                       box.left, box.top, image->width / scale, image->height / scale);
        add_base64(svg, &png);
        wf_text_add(svg, "\"/>\n");
    }
    wf_text_free(&png);
    wf_canvas_free(&canvas);
    wf_image_free(image);
}

// Bodies are outlined too, since a level that is still a sketch may draw nothing.
static void add_outline(const void *user, const wf_outline *outline) {
    wf_text *svg = *(wf_text *const *)user;
    const wf_xy *corners = outline->corners.items;
    if (outline->kind == WF_OUTLINE_JOINT) return;
    if (outline->corners.count == 1)
        wf_text_format(svg, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"%.0f", corners->x, corners->y,
                       outline->radius);
    else
        wf_text_add(svg, "<polygon points=\"");
    for (int i = 0; outline->corners.count > 1 && i < outline->corners.count; i++)
        wf_text_format(svg, "%.0f,%.0f ", corners[i].x, corners[i].y);
    wf_text_format(svg, "\"%s/>", outline->kind == WF_OUTLINE_SENSOR ? " fill=\"none\"" : "");
}

static wf_box box_of(wf_square square) {
    double left = (double)square.column * WF_PLACE_SIZE, top = (double)square.row * WF_PLACE_SIZE;
    return (wf_box){left, top, left + WF_PLACE_SIZE, top + WF_PLACE_SIZE};
}

// The line is broken where the player was put somewhere else.
static void add_way(wf_text *svg, const wf_finding *finding, uint64_t layout) {
    const wf_visited_point *last = NULL;
    wf_text_add(svg, "<path class=\"way\" d=\"");
    WF_EACH (each, &finding->way) {
        if (each->layout != layout) continue;
        bool goes_on =
            last && hypot(each->at.x - last->at.x, each->at.y - last->at.y) < WF_LONGEST_STRIDE;
        wf_text_format(svg, "%c%.0f %.0f", goes_on ? 'L' : 'M', each->at.x, each->at.y);
        last = each;
    }
    wf_text_add(svg, "\"/>\n");
}

static void add_mark(wf_text *svg, const wf_finding *finding, wf_box box) {
    wf_xy at = finding->way.items[finding->way.count - 1].at, size = wf_box_size(box);
    wf_text_format(svg,
                   "<a href=\"%s\"><circle class=\"mark%s\" cx=\"%.0f\" cy=\"%.0f\" r=\"%.0f\">"
                   "<title>%s: ",
                   finding->file, finding->kind == WF_FOUND_GOAL ? " won" : "",
                   fmax(box.left, fmin(at.x, box.right)), fmax(box.top, fmin(at.y, box.bottom)),
                   fmax(7, fmax(size.x, size.y) / 150), finding->file);
    wf_markup_add(svg, finding->text);
    wf_text_add(svg, "</title></circle></a>\n");
}

static void add_picture(wf_text *svg, const wf_exploration *exploration,
                        const wf_reached_layout *layout, wf_explored_game *game) {
    const wf_level_memory *level = &game->memory.level;
    // Sensors can be far larger than what there is to see.
    wf_box box = wf_box_intersection(level->bounds, wf_engine_level_bounds(game->engine));
    if (wf_box_empty(box)) box = level->bounds;
    WF_EACH (square, &layout->squares) box = wf_box_union(box, box_of(*square));
    box = wf_box_grown(box, MARGIN);
    box = (wf_box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
    wf_xy size = wf_box_size(box);
    wf_text_format(svg, "<svg role=\"img\" width=\"%.0f\" viewBox=\"%.0f %.0f %.0f %.0f\">\n",
                   size.x, box.left, box.top, size.x, size.y);
    add_drawing(svg, game->engine, box);
    wf_text_add(svg, "<g class=\"solid\">");
    wf_world_outlines(wf_bottom_world(game), box, add_outline, &svg);
    wf_text_add(svg, "</g>\n<path class=\"reached\" d=\"");
    WF_EACH (square, &layout->squares)
        wf_text_format(svg, "M%.0f %.0fh%dv%dh-%dz", box_of(*square).left + 1,
                       box_of(*square).top + 1, WF_PLACE_SIZE - 2, WF_PLACE_SIZE - 2,
                       WF_PLACE_SIZE - 2);
    wf_text_add(svg, "\"/>\n");
    WF_EACH (finding, &exploration->findings) {
        if (!finding->file || !finding->way.count) continue;
        if (finding->kind == WF_FOUND_GOAL) add_way(svg, finding, level->layout);
        if (finding->way.items[finding->way.count - 1].level == level->level)
            add_mark(svg, finding, wf_box_grown(box, -MARGIN));
    }
    wf_text_add(svg, "</svg>\n");
}

void wf_add_level_picture(wf_text *html, const wf_exploration *exploration,
                          const wf_reached_layout *layout) {
    wf_explored_game game;
    wf_moves moves = wf_route_moves(layout->route);
    if (wf_explored_game_open(&game, &exploration->quest))
        WF_EACH (move, &moves) wf_explored_game_play(&game, move);
    if (game.sim->screens.count) {
        int count = layout->squares.count;
        wf_text_add(html, "<h3>");
        wf_markup_add(html, game.sim->screens.items[0]->level);
        if (count)
            wf_text_format(html, " <span>%d place%s</span></h3>\n", count, count == 1 ? "" : "s");
        else
            wf_text_add(html, " <span>reached; the player steers nothing here</span></h3>\n");
        if (count) add_picture(html, exploration, layout, &game);
    }
    wf_explored_game_close(&game);
    WF_FREE(&moves);
}
