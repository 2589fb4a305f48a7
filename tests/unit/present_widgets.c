// Pictures in menus, and the layout of panels, as pixels.
#include "easel.h"

#define PANEL(name, fields, more)                                                                  \
    THING(name, 0, 0,                                                                              \
          PART("panel", "'padding': 0, 'spacing': 0, 'background': '#00000000', " fields), more)
#define TOP(fields) PANEL("top", "'anchor': 'top_left', " fields, "")
#define CHILD(name, components) THING(name, 0, 0, components, ", 'parent': 'top'")
#define IMAGE(fields) PART("image", "'image': 'four.png'" fields)
#define BLOCK(color, fields) PART("image", "'image': 'white.png', 'tint': '" color "'" fields)
#define FILL(color, fields) PART("panel", "'padding': 0, 'skin': '" color ".png'" fields)

static void an_image_keeps_its_proportions_and_its_pixels(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 0, 0, IMAGE(", 'anchor': 'top_left'"), "")));
    assert_frame("RG...... BY...... ");
    set(s, "a", "image.width", N(4));
    assert_frame("RRGG.... RRGG.... BBYY.... BBYY.... ");
    set(s, "a", "image.height", N(2));
    assert_frame(".RG..... .BY..... ");
}

static void an_empty_image_takes_no_room(void **state) {
    stage *s = play(state, ENTITIES(TOP("'layout': 'row'") AND CHILD("a", IMAGE(", 'width': 2"))
                                        AND CHILD("b", BLOCK("#ffffff", ""))));
    set(s, "top", "panel.spacing", N(1));
    assert_frame("RG.WW... BY.WW... ");
    set(s, "a", "image.image", TEXT(""));
    assert_frame("WW...... WW...... ");
}

static void a_row_aligns_its_children_and_one_takes_the_rest(void **state) {
    stage *s = play(
        state, ENTITIES(TOP("'layout': 'row', 'width': 8, 'height': 4") AND CHILD("a", IMAGE(""))
                            AND CHILD("b", FILL("white", ", 'height': 2, 'grow': true"))
                                AND CHILD("c", IMAGE(""))));
    assert_frame("........ RGWWWWRG BYWWWWBY ");
    set(s, "top", "panel.align", TEXT("top"));
    assert_frame("RGWWWWRG BYWWWWBY ");
    set(s, "b", "panel.visible", NO);
    set(s, "top", "panel.align", TEXT("bottom_right"));
    assert_frame("........ ........ ....RGRG ....BYBY ");
}

static void a_grid_fills_its_rows_from_the_top(void **state) {
    stage *s = play(state, ENTITIES(TOP("'layout': 'grid', 'columns': 2, 'height': 6") AND CHILD(
                               "a", BLOCK("#ff0000", "")) AND CHILD("b", BLOCK("#00ff00", ""))
                                        AND CHILD("c", BLOCK("#0000ff", ""))));
    assert_frame("RRGG.... RRGG.... BB...... BB...... ");
    set(s, "top", "panel.spacing", N(1));
    set(s, "top", "panel.height", N(4));
    assert_frame("RR.GG... RR.GG... ........ BB...... ");
    set(s, "a", "image.visible", NO);
    assert_frame("GG.BB... GG.BB... ");
}

static void a_skin_stretches_between_its_borders(void **state) {
    stage *s =
        play(state, ENTITIES(TOP("'width': 8, 'height': 5, 'skin': 'spaced.png', 'border': 2")));
    assert_frame("WWWWWWWW WRWWWWGW WWWWWWWW WBWWWWYW WWWWWWWW ");
    set(s, "top", "panel.border", I(1));
    set(s, "top", "panel.skin_scale", N(2));
    set(s, "top", "panel.width", N(7));
    set(s, "top", "panel.height", N(7));
    assert_frame("WWWWWWW. WWWWWWW. WWRWGWW. WWWWWWW. WWBWYWW. WWWWWWW. ");
}

static void a_skinned_button_shows_the_focus(void **state) {
    stage *s = play(
        state, ENTITIES(THING("a", 1, 1,
                              PART("button", "'width': 2, 'height': 2, 'skin': 'four.png'"), "")));
    assert_frame("RG...... BY...... ");
    set(s, "a", "button.focused", YES);
    set(s, "a", "button.accent", ((wf_value){.kind = WF_COLOR, .parts = {0, 1, 1, 1}}));
    assert_memory_equal(frame(s, 1), "??C", 3);
    set(s, "a", "button.focus_skin", TEXT("white.png"));
    assert_frame("WW...... WW...... ");
}

static void a_bar_is_as_full_as_its_value(void **state) {
    stage *s = play(
        state,
        ENTITIES(THING("a", 4, 0.5,
                       PART("bar", "'width': 8, 'height': 1, 'min': 10, 'max': 18, "
                                   "'value': 13, 'accent': '#ff0000', 'background': '#0000ff'"),
                       "")));
    assert_frame("RRRBBBBB ");
    set(s, "a", "bar.value", N(99));
    assert_frame("RRRRRRRR ");
    set(s, "a", "bar.value", N(10.01));
    assert_frame("RBBBBBBB ");
    set(s, "a", "bar.space", TEXT("world"));
    set(s, "a", "bar.value", N(10));
    assert_frame("BBBBBBBB ");
}

static void a_sprite_under_a_panel_is_laid_out_clipped_and_hidden_with_it(void **state) {
    stage *s =
        play(state, ENTITIES(TOP("'layout': 'column'") AND CHILD("a", FOUR(""))
                                 AND CHILD("b", PART("shape", "'width': 2, 'height': 2")) AND THING(
                                     "dot", 0.5, 0.5,
                                     PART("shape", "'width': 1, 'height': 1, 'color': '#ff00ff'"),
                                     ", 'parent': 'b'")));
    assert_frame("RG...... BY...... WW...... WM...... ");
    set(s, "a", "transform.scale_x", N(2));
    set(s, "top", "panel.height", N(3));
    assert_frame("RRGG.... BBYY.... .WW..... ");
    set(s, "a", "sprite.visible", NO);
    set(s, "top", "panel.height", N(0));
    assert_frame("WW...... WM...... ");
    set(s, "top", "panel.visible", NO);
    assert_frame("");
    assert_true(wf_entity_set_parent(s->world, the(s, "b"), (wf_entity){0}, &s->error));
    assert_frame("M....... ");
}

static void what_is_dragged_is_drawn_in_front(void **state) {
    stage *s = play(state, ENTITIES(THING("a", 1, 1, BLOT("#ff0000", "") PART("draggable", ""), "")
                                        AND THING("b", 6, 1, BLOT("#00ff00", ", 'layer': 5"), "")));
    wf_input *input = wf_engine_input(((easel *)s)->engine);
    wf_input_point(input, (wf_xy){1, 1});
    wf_input_set_pointer_down(input, true);
    wf_input_point(input, (wf_xy){5, 1});
    tick(s, 1);
    assert_frame("....RRG. ....RRG. ");
    wf_input_set_pointer_down(input, false);
    tick(s, 1);
    assert_frame("....RGG. ....RGG. ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EASEL_TEST(an_image_keeps_its_proportions_and_its_pixels),
        EASEL_TEST(an_empty_image_takes_no_room),
        EASEL_TEST(a_row_aligns_its_children_and_one_takes_the_rest),
        EASEL_TEST(a_grid_fills_its_rows_from_the_top),
        EASEL_TEST(a_skin_stretches_between_its_borders),
        EASEL_TEST(a_skinned_button_shows_the_focus),
        EASEL_TEST(a_bar_is_as_full_as_its_value),
        EASEL_TEST(a_sprite_under_a_panel_is_laid_out_clipped_and_hidden_with_it),
        EASEL_TEST(what_is_dragged_is_drawn_in_front),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
