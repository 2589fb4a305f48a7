// Hands a tick's gestures to the widgets, and works the pointer.
#include "engine/widgets/internal.h"

enum { PIXELS_PER_NOTCH = 48 };

void wf_desk_free(wf_desk *desk) { WF_FREE(&desk->widgets); }

void wf_desk_gather(wf_desk *desk) {
    const wf_screens *screens = &desk->host->screens;
    desk->widgets.count = 0;
    for (int i = screens->count ? wf_host_lowest_running(desk->host) : 0; i < screens->count; i++)
        for (wf_widget *widget = wf_widgets_arrange(screens->items[i]->world, desk->fonts); widget;
             widget = widget->at.next)
            WF_PUSH(&desk->widgets, widget);
}

static bool covers(const wf_widget *widget, wf_xy at) {
    wf_affine inverse;
    return widget->at.shown && wf_box_holds(widget->at.clip, at) &&
           wf_affine_invert(widget->at.map, &inverse) &&
           wf_box_holds(wf_widget_box(widget), wf_affine_apply(inverse, at));
}

wf_widget *wf_desk_pick(const wf_desk *desk, wf_xy at) {
    for (int i = desk->widgets.count - 1; i >= 0; i--) {
        wf_widget *widget = desk->widgets.items[i];
        if ((wf_is_control(widget) || widget->background[3] > 0) && covers(widget, at))
            return widget;
    }
    return NULL;
}

void wf_desk_claim_clicks(wf_desk *desk) {
    wf_desk_gather(desk);
    WF_EACH (gesture, &desk->host->input.next_gestures)
        gesture->claimed = gesture->kind == WF_GESTURE_DOWN && wf_desk_pick(desk, gesture->at);
}

static wf_widget *grabbed(const wf_desk *desk) {
    WF_EACH (widget, &desk->widgets)
        if ((*widget)->grabbed) return *widget;
    return NULL;
}

// Every `unhover` comes before any `hover`.
static void tell_hovers(const wf_desk *desk) {
    for (int rising = 0; rising < 2; rising++)
        WF_EACH (each, &desk->widgets) {
            wf_widget *widget = *each;
            bool was_hovered = widget->hovered;
            bool hovered = widget == desk->focus || widget == desk->pointed;
            if (hovered == was_hovered || hovered != rising) continue;
            widget->hovered = hovered;
            if (!widget->tweak)
                wf_widget_raise(desk, widget, hovered ? "hover" : "unhover", (wf_value){0});
        }
}

// The pointer takes over from the keys, but never interrupts typing.
static void point(wf_desk *desk, wf_xy at) {
    wf_widget *held = grabbed(desk), *under = wf_desk_pick(desk, at);
    if (held && held->kind == WF_SLIDER) under = held;
    desk->pointed = under && wf_is_usable(under) && (!held || held == under) ? under : NULL;
    if (desk->pointed && desk->focus && desk->focus->kind != WF_TEXT_FIELD) {
        desk->focus->lent_focus = true;
        wf_focus_give(desk, NULL);
    }
    if (desk->pointed || held) return;
    WF_EACH (widget, &desk->widgets)
        if ((*widget)->lent_focus && wf_is_usable(*widget)) wf_focus_give(desk, *widget);
}

static void press(wf_desk *desk, wf_xy at) {
    wf_widget *control = desk->pointed;
    bool is_field = control && control->kind == WF_TEXT_FIELD;
    if (is_field) wf_field_click(desk, control, at);
    if (is_field || (desk->focus && desk->focus->kind == WF_TEXT_FIELD))
        wf_focus_give(desk, is_field ? control : NULL);
    if (!control || is_field || (control->kind == WF_SLIDER && !wf_slider_takes(control, at)))
        return;
    control->grabbed = true;
    if (control->kind == WF_SLIDER) wf_slider_drag(desk, control, at);
}

static void scroll(wf_desk *desk, const wf_gesture *gesture) {
    for (int i = desk->widgets.count - 1; i >= 0; i--) {
        wf_widget *panel = desk->widgets.items[i];
        if (panel->at.overflow == 0 || !covers(panel, gesture->at)) continue;
        panel->scroll = fmax(0, fmin(round(panel->scroll - gesture->notches * PIXELS_PER_NOTCH),
                                     panel->at.overflow));
        wf_desk_gather(desk);
        return;
    }
}

static void use_pointer(wf_desk *desk, const wf_gesture *gesture) {
    wf_widget *held = grabbed(desk);
    if (gesture->kind == WF_GESTURE_SCROLL) scroll(desk, gesture);
    desk->pointing = true;
    point(desk, gesture->at);
    tell_hovers(desk);
    if (gesture->kind == WF_GESTURE_DOWN) press(desk, gesture->at);
    if (!held) return;
    if (held->kind == WF_SLIDER) wf_slider_drag(desk, held, gesture->at);
    if (gesture->kind != WF_GESTURE_UP) return;
    held->grabbed = false;
    if (held == desk->pointed) wf_control_activate(desk, held);
}

void wf_desk_tick(wf_desk *desk) {
    const wf_input *input = &desk->host->input;
    if (!desk->widgets.count) return;
    WF_EACH (each, &desk->widgets) {
        wf_widget *widget = *each;
        // One that was paused meanwhile has missed the release.
        if (!wf_is_usable(widget) || widget->was_at != desk->host->ticks) widget->grabbed = false;
        widget->was = widget->at.map;
        widget->was_at = desk->host->ticks + 1;
    }
    desk->pointed = NULL;
    wf_focus_find(desk);
    const wf_gesture *first = input->gestures.count ? input->gestures.items : NULL;
    desk->pointer = first ? first->at : input->pointer;
    if (desk->pointing && !(first && first->kind == WF_GESTURE_MOVE)) point(desk, desk->pointer);
    WF_EACH (gesture, &input->gestures) {
        if (gesture->kind == WF_GESTURE_ACTION) continue;
        desk->pointer = gesture->at;
        if (gesture->kind == WF_GESTURE_EDIT)
            wf_focus_key(desk, gesture->edit);
        else if (gesture->kind != WF_GESTURE_TYPE)
            use_pointer(desk, gesture);
        else if (desk->focus && desk->focus->kind == WF_TEXT_FIELD)
            wf_field_type(desk, desk->focus, gesture->character);
        tell_hovers(desk);
    }
    wf_focus_follow_actions(desk);
    tell_hovers(desk);
    wf_focus_remember(desk);
}

static bool has_keyboard(const wf_widget *widget) {
    return widget->kind == WF_TEXT_FIELD && widget->focused;
}

void wf_desk_refresh(wf_desk *desk) {
    wf_host *host = desk->host;
    bool may_be_typing = false;
    WF_EACH (screen, &host->screens)
        WF_EACH_LINK (link, wf_world_widgets((*screen)->world)) {
            wf_widget *widget = WF_OWNER(link, wf_widget, member);
            wf_host_enter(host, *screen);
            wf_bindings_refresh(host, widget);
            if (widget->kind == WF_TWEAKABLES) wf_tweakables_refresh(host, widget);
            may_be_typing |= has_keyboard(widget);
        }
    host->input.typing = false;
    if (!may_be_typing) return;
    wf_desk_gather(desk);
    WF_EACH (widget, &desk->widgets) {
        if (!has_keyboard(*widget) || !wf_is_usable(*widget)) continue;
        host->input.typing = true;
        host->input.typing_field = wf_widget_bounds(*widget);
    }
}
