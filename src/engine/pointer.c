#include "engine/pointer.h"

#include "api/handlers.h"
#include "engine/internal.h"
#include "world/scene/pick.h"
#include "world/widgets/draggable.h"

enum { DRAG_DISTANCE = 4 }; // In the window's pixels. A click may wobble by less.
enum { ANY_EVENT = (1 << WF_POINTER_EVENTS) - 1, HOVERING = 1 << WF_HOVER | 1 << WF_UNHOVER };

const char *const wf_pointer_event_names[] = {"hover", "unhover", "click", "drag", "drop", NULL};

// A name is interned by whatever listens to it.
static const char *name_of(const wf_simulation *sim, int event) {
    return wf_map_get(&sim->names.map, wf_pointer_event_names[event]);
}

static bool is_raised(const wf_screen *screen, int event) {
    return !(screen->stage->own_events >> event & 1);
}

bool wf_pointer_is_used(const wf_simulation *sim) {
    WF_EACH (screen, &sim->screens)
        if (wf_world_has_started((*screen)->world, &wf_draggable_component)) return true;
    for (int event = 0; event < WF_POINTER_EVENTS; event++)
        if (name_of(sim, event)) return true;
    return false;
}

// A search for the entity that takes some events.
typedef struct search {
    const wf_simulation *sim;
    const wf_screen *screen;
    unsigned events;   // A bit for each.
    wf_entity dragged; // For a drop.
    wf_entity wanted;  // It takes anything.
} search;

static bool listens(const search *s, wf_entity entity) {
    const wf_world *world = s->screen->world;
    const wf_widget *widget = wf_entity_widget(world, entity);
    if (!wf_entity_enabled(world, entity)) return false;
    // A control raises its own `hover`.
    unsigned events = widget && wf_is_control(widget) ? s->events & ~(unsigned)HOVERING : s->events;
    for (int event = 0; event < WF_POINTER_EVENTS; event++) {
        const char *name =
            events >> event & 1 && is_raised(s->screen, event) ? name_of(s->sim, event) : NULL;
        if (name && (wf_driver_listens(s->screen->driver, entity, name) ||
                     wf_handlers_listen(s->sim, world, entity, name)))
            return true;
    }
    return false;
}

static bool takes(const search *s, wf_entity entity) {
    const wf_world *world = s->screen->world;
    if (!s->dragged.generation)
        return wf_same(entity, s->wanted) ||
               (s->events >> WF_DRAG & 1 && wf_entity_draggable(world, entity)) ||
               listens(s, entity);
    const wf_draggable *dragged = wf_entity_data(world, s->dragged, &wf_draggable_component);
    if (dragged && *dragged->onto)
        return wf_entity_enabled(world, entity) && wf_entity_has_tag(world, entity, dragged->onto);
    // What can be dragged listens to `drop` for its own sake.
    search drags = {s->sim, s->screen, .events = 1U << WF_DRAG};
    return listens(s, entity) && !wf_entity_data(world, entity, &wf_draggable_component) &&
           !listens(&drags, entity);
}

// It, or else its nearest ancestor that does.
static wf_entity taker(void *user, wf_entity hit) {
    const search *s = user;
    const wf_world *world = s->screen->world;
    if (s->dragged.generation && wf_entity_is_within(world, hit, s->dragged)) return (wf_entity){0};
    while (hit.generation && !takes(s, hit)) hit = wf_entity_parent(world, hit);
    return hit;
}

static wf_entity taker_of(const wf_simulation *sim, const wf_screen *screen, wf_entity hit,
                          unsigned events) {
    return taker(&(search){sim, screen, .events = events}, hit);
}

bool wf_takes_pointer(const wf_simulation *sim, const wf_screen *screen, wf_entity entity) {
    return takes(&(search){sim, screen, .events = ANY_EVENT}, entity);
}

static const wf_screen *screen_of(const wf_simulation *sim, const wf_widget *widget) {
    int index = sim->screens.count - 1;
    while (sim->screens.items[index]->world != widget->world) index--;
    return sim->screens.items[index];
}

// Gives whether the pointer stops among the widgets, be it on one that takes it or not.
static bool pick_widget(const wf_ui_state *ui, search *s, wf_xy at, wf_pick *found) {
    for (int i = ui->widgets.count - 1; i >= 0; i--) {
        const wf_widget *widget = ui->widgets.items[i];
        if (!wf_widget_covers(widget, at) ||
            wf_entity_is_within(widget->world, widget->entity, s->dragged))
            continue;
        const wf_screen *screen = screen_of(ui->sim, widget);
        if (!s->dragged.generation) s->screen = screen;
        if (s->screen == screen) *found = (wf_pick){taker(s, widget->entity), {.in_window = true}};
        if (found->entity.generation || wf_widget_is_solid(widget)) return true;
    }
    return false;
}

// Widgets come first, and then each screen that runs, from the top. `s->screen` becomes the one
// that has it. A drop stays in its own.
static wf_pick pick(const wf_ui_state *ui, search *s, wf_xy at) {
    const wf_screens *screens = &ui->sim->screens;
    wf_pick found = {.entity = {0}};
    if (pick_widget(ui, s, at, &found)) return found;
    if (s->dragged.generation) return wf_scene_pick(s->screen->world, at, taker, s);
    for (int i = screens->count - 1; i >= wf_simulation_lowest_running(ui->sim); i--) {
        s->screen = screens->items[i];
        found = wf_scene_pick(s->screen->world, at, taker, s);
        if (found.entity.generation || s->screen->stage->level->background[3] >= 1) break;
    }
    return found;
}

bool wf_pointer_aim(const wf_ui_state *ui, wf_screen *screen, wf_entity entity, wf_xy *at,
                    bool *covered) {
    wf_aims aims = {0};
    wf_scene_aims(screen->world, entity, &aims);
    WF_EACH (widget, &ui->widgets)
        if (wf_entity_is_within((*widget)->world, (*widget)->entity, entity) &&
            wf_widget_covers(*widget, (*widget)->at.map.origin))
            WF_PUSH(&aims, (*widget)->at.map.origin);
    bool found = false;
    *covered = aims.count;
    if (aims.count) *at = aims.items[0];
    for (int i = 0; i < aims.count && !found; i++) {
        search s = {ui->sim, .events = ANY_EVENT, .wanted = entity};
        found = wf_entity_is_within(screen->world, pick(ui, &s, aims.items[i]).entity, entity);
        if (found) *at = aims.items[i];
    }
    WF_FREE(&aims);
    return found;
}

// The pointer at one moment, as one screen has it.
typedef struct moment {
    const wf_ui_state *ui;
    const wf_screen *screen;
    wf_world *world;
    wf_pointer_state *state;
    wf_xy at;
    wf_pick under; // Null if it is on an entity of another screen.
} moment;

static void tell(const moment *m, int event, wf_event about, wf_sightline sightline) {
    if (!is_raised(m->screen, event) || !wf_entity_alive(m->world, about.target) ||
        !name_of(m->ui->sim, event))
        return;
    wf_xy point = wf_sightline_point(m->world, sightline, m->at);
    about.name = wf_pointer_event_names[event];
    about.value = WF_POINT_VALUE(point.x, point.y);
    about.has_pointer = true;
    about.pointer = m->at;
    wf_world_raise(m->world, about);
}

static void hover(const moment *m) {
    wf_pointer_state *state = m->state;
    wf_entity hit = state->dragged.generation ? state->pressed : m->under.entity,
              now = taker_of(m->ui->sim, m->screen, hit, HOVERING);
    if (wf_same(now, state->hovered)) return;
    tell(m, WF_UNHOVER, (wf_event){.target = state->hovered}, (wf_sightline){.parallax = {1, 1}});
    tell(m, WF_HOVER, (wf_event){.target = now}, m->under.sightline);
    state->hovered = now;
}

static void forget_press(wf_pointer_state *state) {
    *state = (wf_pointer_state){.hovered = state->hovered};
}

static void press(const moment *m) {
    wf_pointer_state *state = m->state;
    if (!m->under.entity.generation) return;
    wf_transform place = wf_entity_world_transform(
        m->world, taker_of(m->ui->sim, m->screen, m->under.entity, 1U << WF_DRAG));
    wf_xy point = wf_sightline_point(m->world, m->under.sightline, m->at);
    *state = (wf_pointer_state){state->hovered, m->under.entity, .pressed_at = m->at,
                                .grip = {place.x - point.x, place.y - point.y},
                                .sightline = m->under.sightline};
}

static void begin_drag(const moment *m) {
    wf_pointer_state *state = m->state;
    if (hypot(m->at.x - state->pressed_at.x, m->at.y - state->pressed_at.y) < DRAG_DISTANCE) return;
    state->dragged = taker_of(m->ui->sim, m->screen, state->pressed, 1U << WF_DRAG);
    const wf_draggable *draggable = wf_entity_draggable(m->world, state->dragged);
    state->lifts = draggable && draggable->lifts;
    wf_draggable_take(m->world, state->dragged);
    tell(m, WF_DRAG, (wf_event){.target = state->dragged}, state->sightline);
}

// To each of the two, the other is the initiator, as in a contact.
static void drop(const moment *m, wf_pick landing) {
    wf_pointer_state *state = m->state;
    wf_entity onto = landing.entity;
    wf_sightline sightline = onto.generation ? landing.sightline : state->sightline;
    wf_draggable_let_go(m->world, state->dragged, onto.generation);
    tell(m, WF_DROP, (wf_event){.target = state->dragged, .initiator = onto, .trigger = onto},
         sightline);
    tell(m, WF_DROP, (wf_event){.target = onto, .initiator = state->dragged, .trigger = onto},
         sightline);
    forget_press(state);
}

static void release(const moment *m) {
    const wf_simulation *sim = m->ui->sim;
    wf_pointer_state *state = m->state;
    if (state->dragged.generation) {
        search s = {sim, m->screen, 1U << WF_DROP, .dragged = state->dragged};
        drop(m, pick(m->ui, &s, m->at));
        return;
    }
    wf_entity clicked = taker_of(sim, m->screen, state->pressed, 1U << WF_CLICK);
    if (wf_same(clicked, taker_of(sim, m->screen, m->under.entity, 1U << WF_CLICK)))
        tell(m, WF_CLICK, (wf_event){.target = clicked}, m->under.sightline);
    forget_press(state);
}

static void act(const moment *m, wf_gesture_kind gesture) {
    wf_pointer_state *state = m->state;
    if (state->pressed.generation && !state->dragged.generation) begin_drag(m);
    if (state->dragged.generation) {
        wf_xy point = wf_sightline_point(m->world, state->sightline, m->at);
        wf_draggable_follow(m->world, state->dragged,
                            (wf_xy){point.x + state->grip.x, point.y + state->grip.y});
    }
    hover(m);
    if (gesture == WF_GESTURE_DOWN) press(m);
    if (gesture == WF_GESTURE_UP) release(m);
}

static moment moment_of(const wf_ui_state *ui, int screen, wf_xy at) {
    const wf_screen *own = ui->sim->screens.items[screen];
    return (moment){
        ui, own, own->world, wf_world_pointer(own->world), at, {.sightline.parallax = {1, 1}}};
}

static void use_pointer(const wf_ui_state *ui, wf_gesture_kind gesture, wf_xy at) {
    search s = {ui->sim, .events = ANY_EVENT};
    wf_pick under = ui->has_pointer ? pick(ui, &s, at) : (wf_pick){.entity = {0}};
    for (int i = wf_simulation_lowest_running(ui->sim); i < ui->sim->screens.count; i++) {
        moment m = moment_of(ui, i, at);
        if (m.screen == s.screen && under.entity.generation) m.under = under;
        act(&m, gesture);
    }
}

static bool was_down(const wf_input *input) {
    WF_EACH (gesture, &input->gestures)
        if (gesture->kind == WF_GESTURE_DOWN || gesture->kind == WF_GESTURE_UP)
            return gesture->kind == WF_GESTURE_UP;
    return input->next_pointer_down;
}

// The button may have come up during a pause or before a load, and scripts may take away what it
// holds. That is a drop on nothing.
static void check_grip(const moment *m) {
    wf_pointer_state *state = m->state;
    wf_entity held = state->dragged.generation ? state->dragged : state->pressed;
    const wf_draggable *draggable =
        wf_entity_data(m->world, state->dragged, &wf_draggable_component);
    if (held.generation && (!was_down(&m->ui->sim->input) || !wf_entity_alive(m->world, held) ||
                            !wf_entity_enabled(m->world, held) ||
                            (draggable && draggable->dragging && !draggable->enabled)))
        drop(m, (wf_pick){.entity = {0}});
}

static bool points(const wf_gesture *gesture) { return gesture->kind <= WF_GESTURE_UP; }

void wf_pointer_tick(wf_ui_state *ui) {
    wf_simulation *sim = ui->sim;
    const wf_input *input = &sim->input;
    WF_EACH (gesture, &input->gestures) ui->has_pointer |= points(gesture);
    bool is_busy = false, has_acted = false;
    for (int i = wf_simulation_lowest_running(sim); i < sim->screens.count; i++) {
        const wf_pointer_state *state = wf_world_pointer(sim->screens.items[i]->world);
        is_busy |= state->hovered.generation || state->pressed.generation;
    }
    if (!is_busy && !(ui->has_pointer && wf_pointer_is_used(sim))) return;
    for (int i = wf_simulation_lowest_running(sim); i < sim->screens.count; i++) {
        wf_simulation_enter(sim, sim->screens.items[i]);
        // A level's entities listen to each other from its first tick.
        if (wf_driver_now(sim->driver) == 0) wf_screen_before_cycle(sim);
        moment m = moment_of(ui, i, input->pointer);
        check_grip(&m);
    }
    WF_EACH (gesture, &input->gestures) {
        if (points(gesture)) use_pointer(ui, gesture->kind, gesture->at);
        has_acted |= points(gesture);
    }
    // The world moves beneath a pointer that is still.
    if (!has_acted) use_pointer(ui, WF_GESTURE_MOVE, input->pointer);
}
