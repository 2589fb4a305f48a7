// Hands a tick's gestures to the widgets, and works the pointer.
#include "engine/widgets/internal.h"
#include "world/scene/pick.h"

enum { PIXELS_PER_NOTCH = 48 };

void wf_ui_free(wf_ui_state *ui) { WF_FREE(&ui->widgets); }

void wf_ui_gather(wf_ui_state *ui) {
    const wf_screens *screens = &ui->sim->screens;
    ui->widgets.count = 0;
    for (int i = wf_simulation_lowest_running(ui->sim); i < screens->count; i++)
        for (wf_widget *widget = wf_widgets_arrange(screens->items[i]->world, ui->rulers); widget;
             widget = widget->at.next)
            WF_PUSH(&ui->widgets, widget);
}

bool wf_widget_covers(const wf_widget *widget, wf_xy at) {
    wf_affine inverse;
    return widget->at.shown && wf_box_holds(widget->at.clip, at) &&
           wf_affine_invert(widget->at.map, &inverse) &&
           wf_box_holds(wf_widget_box(widget), wf_affine_apply(inverse, at));
}

bool wf_widget_is_solid(const wf_widget *widget) {
    return wf_is_control(widget) ||
           (wf_is_panel(widget) && (widget->background[3] > 0 || wf_has_skin(widget)));
}

wf_widget *wf_ui_pick(const wf_ui_state *ui, wf_xy at) {
    for (int i = ui->widgets.count - 1; i >= 0; i--) {
        wf_widget *widget = ui->widgets.items[i];
        if (wf_widget_is_solid(widget) && wf_widget_covers(widget, at)) return widget;
    }
    return NULL;
}

static void gather_anew(wf_ui_state *ui, bool ignores_fonts) {
    ui->rulers.ignores_fonts = ignores_fonts;
    WF_EACH (screen, &ui->sim->screens) wf_world_disarrange((*screen)->world);
    wf_ui_gather(ui);
}

wf_xy wf_ui_place_from_0_1(wf_ui_state *ui, wf_xy at) {
    wf_heap *outer = wf_heap_use(ui->sim->heap);
    gather_anew(ui, true);
    const wf_widget *under = wf_ui_pick(ui, at);
    wf_box was = under ? wf_widget_bounds(under) : (wf_box){0};
    gather_anew(ui, false);
    wf_heap_use(outer);
    if (!under || !wf_is_control(under) || wf_box_empty(was)) return at;
    wf_box now = wf_widget_bounds(under);
    wf_xy share = {(at.x - was.left) / (was.right - was.left),
                   (at.y - was.top) / (was.bottom - was.top)};
    // As a shift, which is exactly none for a control that has not moved.
    return (wf_xy){at.x + wf_mix(now.left - was.left, now.right - was.right, share.x),
                   at.y + wf_mix(now.top - was.top, now.bottom - was.bottom, share.y)};
}

void wf_ui_claim_clicks(wf_ui_state *ui) {
    wf_ui_gather(ui);
    WF_EACH (gesture, &ui->sim->input.next_gestures)
        gesture->claimed = gesture->kind == WF_GESTURE_DOWN && wf_ui_pick(ui, gesture->at);
}

static wf_widget *grabbed(const wf_ui_state *ui) {
    WF_EACH (widget, &ui->widgets)
        if ((*widget)->grabbed) return *widget;
    return NULL;
}

// Every `unhover` comes before any `hover`.
static void tell_hovers(const wf_ui_state *ui) {
    for (int rising = 0; rising < 2; rising++)
        WF_EACH (each, &ui->widgets) {
            wf_widget *widget = *each;
            bool was_hovered = widget->hovered;
            bool hovered = widget == ui->focus || widget == ui->pointed;
            if (hovered == was_hovered || hovered != rising) continue;
            widget->hovered = hovered;
            if (!widget->tweak)
                wf_widget_raise(ui, widget, hovered ? "hover" : "unhover", (wf_value){0});
        }
}

// The pointer takes over from the keys, but never interrupts typing.
static void point(wf_ui_state *ui, wf_xy at) {
    wf_widget *held = grabbed(ui), *under = wf_ui_pick(ui, at);
    if (held && held->kind == WF_SLIDER) under = held;
    ui->pointed = under && wf_is_usable(under) && (!held || held == under) ? under : NULL;
    if (ui->pointed && ui->focus && ui->focus->kind != WF_TEXT_FIELD) {
        ui->focus->lent_focus = true;
        wf_focus_give(ui, NULL);
    }
    if (ui->pointed || held) return;
    WF_EACH (widget, &ui->widgets)
        if ((*widget)->lent_focus && wf_is_usable(*widget)) wf_focus_give(ui, *widget);
}

static void press(wf_ui_state *ui, wf_xy at) {
    wf_widget *control = ui->pointed;
    bool is_field = control && control->kind == WF_TEXT_FIELD;
    if (is_field) wf_field_click(ui, control, at);
    if (is_field || (ui->focus && ui->focus->kind == WF_TEXT_FIELD))
        wf_focus_give(ui, is_field ? control : NULL);
    if (!control || is_field || (control->kind == WF_SLIDER && !wf_slider_takes(control, at)))
        return;
    control->grabbed = true;
    if (control->kind == WF_SLIDER) wf_slider_drag(ui, control, at);
}

static void scroll(wf_ui_state *ui, const wf_gesture *gesture) {
    for (int i = ui->widgets.count - 1; i >= 0; i--) {
        wf_widget *panel = ui->widgets.items[i];
        if (panel->at.overflow == 0 || !wf_widget_covers(panel, gesture->at)) continue;
        panel->scroll = fmax(0, fmin(round(panel->scroll - gesture->notches * PIXELS_PER_NOTCH),
                                     panel->at.overflow));
        wf_world_disarrange(panel->world);
        wf_ui_gather(ui);
        return;
    }
}

static bool is_dragged(const wf_widget *control) {
    return wf_entity_is_within(control->world, control->entity,
                               wf_world_pointer(control->world)->dragged);
}

static void use_pointer(wf_ui_state *ui, const wf_gesture *gesture) {
    wf_widget *held = grabbed(ui);
    if (gesture->kind == WF_GESTURE_SCROLL) scroll(ui, gesture);
    ui->pointing = true;
    point(ui, gesture->at);
    tell_hovers(ui);
    if (gesture->kind == WF_GESTURE_DOWN) press(ui, gesture->at);
    if (!held) return;
    if (held->kind == WF_SLIDER) wf_slider_drag(ui, held, gesture->at);
    if (gesture->kind != WF_GESTURE_UP) return;
    held->grabbed = false;
    if (held == ui->pointed && !is_dragged(held)) wf_control_activate(ui, held);
}

void wf_ui_tick(wf_ui_state *ui) {
    const wf_input *input = &ui->sim->input;
    if (!ui->widgets.count) return;
    WF_EACH (each, &ui->widgets) {
        wf_widget *widget = *each;
        // One that was paused meanwhile has missed the release.
        if (!wf_is_usable(widget) || widget->was_at != ui->sim->ticks) widget->grabbed = false;
        widget->was = widget->at.map;
        widget->was_at = ui->sim->ticks + 1;
    }
    ui->pointed = NULL;
    wf_focus_find(ui);
    const wf_gesture *first = input->gestures.count ? input->gestures.items : NULL;
    ui->pointer = first ? first->at : input->pointer;
    if (ui->pointing && !(first && first->kind == WF_GESTURE_MOVE)) point(ui, ui->pointer);
    WF_EACH (gesture, &input->gestures) {
        if (gesture->kind == WF_GESTURE_ACTION) continue;
        ui->pointer = gesture->at;
        if (gesture->kind == WF_GESTURE_EDIT)
            wf_focus_key(ui, gesture->edit);
        else if (gesture->kind != WF_GESTURE_TYPE)
            use_pointer(ui, gesture);
        else if (ui->focus && ui->focus->kind == WF_TEXT_FIELD)
            wf_field_type(ui, ui->focus, gesture->character);
        tell_hovers(ui);
    }
    wf_focus_follow_actions(ui);
    tell_hovers(ui);
    wf_focus_remember(ui);
}

static bool has_keyboard(const wf_widget *widget) {
    return widget->kind == WF_TEXT_FIELD && widget->focused;
}

void wf_ui_refresh(wf_ui_state *ui) {
    wf_simulation *sim = ui->sim;
    bool may_be_typing = false;
    WF_EACH (screen, &sim->screens)
        WF_EACH_LINK (link, wf_world_widgets((*screen)->world)) {
            wf_widget *widget = WF_OWNER(link, wf_widget, member);
            wf_simulation_enter(sim, *screen);
            if (widget->kind == WF_TWEAKABLES) wf_tweakables_refresh(sim, widget);
            may_be_typing |= has_keyboard(widget);
        }
    sim->input.typing = false;
    if (!may_be_typing) return;
    wf_ui_gather(ui);
    WF_EACH (widget, &ui->widgets) {
        if (!has_keyboard(*widget) || !wf_is_usable(*widget)) continue;
        sim->input.typing = true;
        sim->input.typing_field = wf_widget_bounds(*widget);
    }
}
