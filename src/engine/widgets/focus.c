// The focus, and working widgets by keys and a gamepad.
#include "engine/widgets/internal.h"

enum { REPEAT_DELAY = 24, REPEAT_PERIOD = 5, HURRY_AFTER = 90 }; // In ticks.

static const struct {
    const char *action;
    wf_xy way;
} directions[] = {
    {NULL, {0, 0}}, {"left", {-1, 0}}, {"right", {1, 0}}, {"up", {0, -1}}, {"down", {0, 1}}};

static bool takes_focus(const wf_widget *widget) {
    return wf_is_usable(widget) && widget->focusable;
}

static void scroll_into_view(wf_ui_state *ui, const wf_widget *control) {
    for (wf_widget *panel = control->at.parent; panel; panel = panel->at.parent) {
        wf_affine to_panel;
        if (panel->at.overflow == 0 || !wf_affine_invert(panel->at.map, &to_panel)) continue;
        wf_box own = wf_affine_bounds(wf_affine_compose(to_panel, control->at.map),
                                      wf_widget_box(control)),
               all = wf_widget_box(panel);
        // Enough of the next one shows to say that there is more.
        double margin = panel->padding + control->at.size.y;
        double shift =
            fmax(own.bottom + margin - all.bottom, 0) + fmin(own.top - margin - all.top, 0);
        panel->scroll = fmax(0, fmin(round(panel->scroll + shift), panel->at.overflow));
        wf_world_disarrange(panel->world);
        wf_ui_gather(ui);
    }
}

void wf_focus_give(wf_ui_state *ui, wf_widget *control) {
    WF_EACH (each, &ui->widgets) {
        wf_widget *widget = *each;
        bool gets_it = control && widget == control;
        widget->focused = widget->had_focus = gets_it;
        if (!gets_it) widget->picking = false;
        if (control) widget->visited = gets_it;
        if (control) widget->lent_focus = false;
    }
    ui->focus = control;
}

void wf_focus_move_to(wf_ui_state *ui, wf_widget *control) {
    if (!control) return;
    if (control != ui->focus) control->caret = SIZE_MAX;
    wf_focus_give(ui, control);
    ui->pointing = false;
    ui->pointed = NULL;
    scroll_into_view(ui, control);
}

void wf_focus_find(wf_ui_state *ui) {
    wf_widget *kept = NULL, *asking = NULL;
    WF_EACH (widget, &ui->widgets)
        if ((*widget)->focused && wf_is_usable(*widget))
            *((*widget)->had_focus ? &kept : &asking) = *widget;
    wf_focus_give(ui, kept);
    wf_focus_move_to(ui, asking);
}

// What keys act on.
static wf_widget *current(const wf_ui_state *ui) {
    if (ui->focus) return ui->focus;
    return ui->pointed && takes_focus(ui->pointed) ? ui->pointed : NULL;
}

void wf_focus_remember(wf_ui_state *ui) {
    const wf_widget *control = current(ui);
    if (!control) return;
    wf_box bounds = wf_widget_bounds(control);
    bool passed = false;
    WF_EACH (each, &ui->widgets) {
        wf_widget *widget = *each;
        if (widget == control)
            widget->memory = (wf_focus_memory){WF_FOCUS_ITSELF, bounds, bounds};
        else if (widget->world == control->world && takes_focus(widget))
            widget->memory = (wf_focus_memory){passed ? WF_FOCUS_AFTER : WF_FOCUS_BEFORE,
                                               wf_widget_bounds(widget), bounds};
        else
            widget->memory.side = WF_FOCUS_UNRELATED;
        passed |= widget == control;
    }
}

// If the control that keys last acted on can no longer take the focus: the next of those that could
// then and still can, or with a `step` of -1 the one before.
static wf_widget *beside_lost(const wf_ui_state *ui, int step) {
    wf_widget *ahead = NULL, *wrapped = NULL;
    for (int i = 0, count = ui->widgets.count; i < count; i++) {
        wf_widget *widget = ui->widgets.items[step > 0 ? i : count - 1 - i];
        if (!takes_focus(widget) || widget->memory.side == WF_FOCUS_UNRELATED) continue;
        if (widget->memory.side == WF_FOCUS_ITSELF) return NULL;
        if (!wrapped) wrapped = widget;
        if (!ahead && (widget->memory.side == WF_FOCUS_AFTER) == (step > 0)) ahead = widget;
    }
    return ahead ? ahead : wrapped;
}

// Beside a control that was lost, or where the focus was last, or else the first control of the
// top screen that has one.
static wf_widget *way_in(const wf_ui_state *ui, int step) {
    wf_widget *first = NULL, *beside = beside_lost(ui, step);
    if (beside) return beside;
    WF_EACH (widget, &ui->widgets) {
        if (!takes_focus(*widget)) continue;
        if ((*widget)->visited) return *widget;
        if (!first || first->world != (*widget)->world) first = *widget;
    }
    return first;
}

static wf_box transposed(wf_box b) { return (wf_box){b.top, b.left, b.bottom, b.right}; }

// One in line beats a nearer one off to the side. With none ahead, up and down wrap round.
// With `as_remembered`, controls count as being where they were when `from` had the focus.
static wf_widget *nearest(const wf_ui_state *ui, wf_box from, wf_xy way, bool as_remembered) {
    static const double aside_cost = 3, wrap_cost = 1e12;
    wf_widget *best = NULL;
    double least = INFINITY;
    WF_EACH (widget, &ui->widgets) {
        if (*widget == current(ui) || !takes_focus(*widget)) continue;
        bool remembers = as_remembered && (*widget)->memory.side != WF_FOCUS_UNRELATED;
        wf_box a = from, b = remembers ? (*widget)->memory.own : wf_widget_bounds(*widget);
        if (way.x != 0) a = transposed(a), b = transposed(b);
        double ahead = (way.x + way.y) * (b.top + b.bottom - a.top - a.bottom) / 2,
               aside = fmax(0, fmax(b.left - a.right, a.left - b.right)),
               level = fmax(a.bottom - a.top, b.bottom - b.top) / 2;
        if (fabs(ahead) < level || (ahead < 0 && way.x != 0)) continue;
        double cost = (ahead < 0 ? wrap_cost : 0) + ahead + aside_cost * aside;
        if (cost < least) best = *widget;
        least = fmin(least, cost);
    }
    return best;
}

static void tab(wf_ui_state *ui, int step) {
    int count = ui->widgets.count, index = 0;
    while (ui->widgets.items[index] != current(ui)) index++;
    for (int i = 1; i < count; i++) {
        wf_widget *next = ui->widgets.items[(index + i * step + count) % count];
        if (!takes_focus(next)) continue;
        wf_focus_move_to(ui, next);
        return;
    }
}

void wf_focus_key(wf_ui_state *ui, wf_edit edit) {
    wf_widget *control = current(ui);
    bool tabs = edit == WF_EDIT_TAB || edit == WF_EDIT_BACK_TAB;
    if (!control) {
        if (tabs || edit == WF_EDIT_ENTER)
            wf_focus_move_to(ui, way_in(ui, edit == WF_EDIT_BACK_TAB ? -1 : 1));
    } else if (tabs) {
        tab(ui, edit == WF_EDIT_TAB ? 1 : -1);
    } else if (edit == WF_EDIT_ENTER) {
        wf_focus_move_to(ui, control);
        wf_control_activate(ui, control);
    } else if (control->kind == WF_TEXT_FIELD && control->focused) {
        wf_field_edit(ui, control, edit);
    }
}

static bool was_keyed(const wf_input *input, wf_edit edit) {
    WF_EACH (gesture, &input->gestures)
        if (gesture->kind == WF_GESTURE_EDIT && gesture->edit == edit) return true;
    return false;
}

// A click is not also a key, though it may press the same action.
static bool is_pressed(const wf_input *input, const char *action) {
    const wf_action *declared = wf_game_action(input->game, action, NULL);
    bool clicked = false;
    if (declared && input->actions.items[declared - input->game->actions.items].on_click)
        WF_EACH (gesture, &input->gestures) clicked |= gesture->kind == WF_GESTURE_DOWN;
    return !clicked && wf_input_pressed(input, action);
}

static bool confirms(const wf_input *input) {
    if (was_keyed(input, WF_EDIT_ENTER)) return false;
    if (wf_input_has(input, "confirm", NULL)) return is_pressed(input, "confirm");
    return is_pressed(input, "jump") || is_pressed(input, "use");
}

bool wf_ui_confirms(const wf_ui_state *ui) {
    const wf_input *input = &ui->sim->input;
    WF_EACH (gesture, &input->gestures) {
        if (gesture->kind != WF_GESTURE_DOWN) continue;
        const wf_widget *under = wf_ui_pick(ui, gesture->at);
        if (!under || !wf_is_control(under)) return true;
    }
    return was_keyed(input, WF_EDIT_ENTER) || confirms(input);
}

static void confirm(wf_ui_state *ui) {
    wf_widget *control = current(ui);
    wf_focus_move_to(ui, control ? control : way_in(ui, 1));
    if (!control) return;
    if (control->kind == WF_TEXT_FIELD && !control->picking)
        wf_field_pick(ui, control, (wf_xy){0, 0});
    else
        wf_control_activate(ui, control);
}

// Whether the held direction acts on this tick.
static bool repeats(wf_ui_state *ui) {
    const wf_input *input = &ui->sim->input;
    ui->held_ticks++;
    for (int i = 1; i < WF_COUNT(directions); i++) {
        if (!is_pressed(input, directions[i].action)) continue;
        ui->direction = i;
        ui->held_ticks = 0;
    }
    bool moves_caret = ui->focus && ui->focus->kind == WF_TEXT_FIELD &&
                       (was_keyed(input, WF_EDIT_LEFT) || was_keyed(input, WF_EDIT_RIGHT));
    if (moves_caret || (ui->held_ticks && !ui->focus) ||
        (ui->direction && !wf_input_held(input, directions[ui->direction].action)))
        ui->direction = ui->held_ticks = 0;
    int past_delay = ui->held_ticks - REPEAT_DELAY;
    return ui->direction &&
           (!ui->held_ticks || (past_delay >= 0 && past_delay % REPEAT_PERIOD == 0));
}

static wf_widget *way_in_toward(const wf_ui_state *ui, wf_xy way) {
    const wf_widget *beside = beside_lost(ui, 1);
    wf_widget *found = beside ? nearest(ui, beside->memory.focus, way, true) : NULL;
    return found ? found : way_in(ui, way.x + way.y < 0 ? -1 : 1);
}

static void steer(wf_ui_state *ui, wf_xy way) {
    wf_widget *control = current(ui);
    wf_focus_move_to(ui, control ? control : way_in_toward(ui, way));
    if (!control) return;
    if (control->picking)
        wf_field_pick(ui, control, way);
    else if (control->kind == WF_SLIDER && way.x != 0)
        wf_slider_nudge(ui, control, (int)way.x, ui->held_ticks > HURRY_AFTER);
    else
        wf_focus_move_to(ui, nearest(ui, wf_widget_bounds(control), way, false));
}

void wf_focus_follow_actions(wf_ui_state *ui) {
    if (repeats(ui)) steer(ui, directions[ui->direction].way);
    if (confirms(&ui->sim->input)) confirm(ui);
}
