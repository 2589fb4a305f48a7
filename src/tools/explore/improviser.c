#include "tools/explore/improviser.h"

#include <math.h>

#include "engine/pointer.h"
#include "tools/explore/players.h"
#include "world/core/bounds.h"
#include "world/scene/camera.h"
#include "world/widgets/draggable.h"

enum { LONGEST_MOVE = 8 }; // The search looks at the game after each.

static bool chance(wf_improviser *self, double probability) {
    return wf_random_unit(&self->random) < probability;
}

static int below(wf_improviser *self, int count) {
    return (int)(wf_random_bits(&self->random) % (uint64_t)count);
}

#define ONE_OF(self, ...)                                                                          \
    ((const double[]){__VA_ARGS__})[below(self, WF_COUNT(((const double[]){__VA_ARGS__})))]

static int action_count(const wf_game *game) {
    return game->actions.count < WF_MOST_ACTIONS ? game->actions.count : WF_MOST_ACTIONS;
}

static bool is_in_axis(const wf_game *game, const wf_action *action) {
    WF_EACH (axis, &game->axes)
        if (wf_equal(axis->negative, action->name) || wf_equal(axis->positive, action->name))
            return true;
    return false;
}

// By custom, this key interrupts a game.
static bool is_on_escape(const wf_action *action) {
    WF_EACH (binding, &action->bindings)
        if (wf_binding_has(*binding, WF_KEY_ESCAPE)) return true;
    return false;
}

wf_improviser wf_improviser_new(const wf_explored_game *game, uint64_t style, uint64_t seed,
                                uint64_t held) {
    const wf_game *declared = &game->sim->game;
    wf_improviser self = {.random = {style}, .held = held};
    bool idles = chance(&self, 0.03),
         is_steered = game->memory.level.player_rank > WF_READS_ACTIONS;
    self.mean_ticks = is_steered ? ONE_OF(&self, 5, 12, 12, 20, 36) : ONE_OF(&self, 2, 2, 2, 5, 20);
    self.keeps = ONE_OF(&self, 0, 0, 0.5);
    self.one_at_a_time = !idles && chance(&self, is_steered ? 0.15 : 0.7);
    self.points = !idles && chance(&self, is_steered ? 0.1 : 0.4) ? 0.7 : 0;
    self.clicks_widgets = idles ? 0 : ONE_OF(&self, 0, 0.1, 0.8, 0.8);
    for (int i = 0; i < action_count(declared) && !idles; i++) {
        const wf_action *action = &declared->actions.items[i];
        if (is_on_escape(action))
            self.chances[i] = chance(&self, 0.04) ? 0.2 : 0;
        else if (is_in_axis(declared, action))
            self.chances[i] = ONE_OF(&self, 0.05, 0.4, 0.4, 0.9);
        else
            self.chances[i] = ONE_OF(&self, 0, 0.15, 0.5, 0.5, 0.5, 0.95);
    }
    self.random = (wf_random){seed};
    if (!idles && is_steered && chance(&self, 0.5))
        self.ticks_left = below(&self, 2 * LONGEST_MOVE);
    return self;
}

// It lets go between two, or it would seldom press one twice in a row.
static uint64_t choose_one(wf_improviser *self, const wf_game *game) {
    if (self->held && self->mean_ticks < LONGEST_MOVE) return 0;
    int action = below(self, action_count(game));
    bool is_barred = is_on_escape(&game->actions.items[action]) && self->chances[action] == 0;
    return is_barred ? 0 : (uint64_t)1 << action & ~self->held;
}

static uint64_t choose_several(wf_improviser *self, const wf_game *game) {
    uint64_t held = 0;
    for (int i = 0; i < action_count(game); i++) {
        bool is_down =
            chance(self, self->keeps) ? self->held >> i & 1 : chance(self, self->chances[i]);
        held |= (uint64_t)is_down << i;
    }
    WF_EACH (axis, &game->axes) {
        uint64_t negative = wf_action_bit(game, axis->negative),
                 positive = wf_action_bit(game, axis->positive);
        if (held & negative && held & positive) held &= ~(chance(self, 0.5) ? negative : positive);
    }
    return held;
}

static wf_xy somewhere_in(wf_improviser *self, wf_box box) {
    double x = wf_mix(box.left, box.right, wf_random_unit(&self->random));
    return (wf_xy){x, wf_mix(box.top, box.bottom, wf_random_unit(&self->random))};
}

// The rows of tweakables are a designer's controls, and so are left out.
static bool aim_at_control(wf_improviser *self, wf_explored_game *game, wf_xy *at) {
    wf_ui_state *ui = wf_engine_ui(game->engine);
    wf_heap *outer = wf_engine_enter(game->engine);
    int found = 0;
    wf_ui_gather(ui);
    WF_EACH (each, &ui->widgets) {
        const wf_widget *widget = *each;
        if (!wf_is_control(widget) || widget->tweak || !widget->at.shown || !widget->at.enabled ||
            below(self, ++found))
            continue;
        wf_box box = wf_widget_bounds(widget);
        *at = widget->kind == WF_SLIDER ? somewhere_in(self, box) : wf_box_centre(box);
    }
    wf_engine_leave(game->engine, outer);
    return found;
}

static wf_xy aim_at_world(wf_improviser *self, wf_explored_game *game) {
    const wf_simulation *sim = game->sim;
    wf_world *world = sim->screens.items[sim->screens.count - 1]->world;
    wf_box window = {0, 0, sim->game.window_width, sim->game.window_height};
    game->entities.count = 0;
    wf_world_tagged(world, NULL, &game->entities);
    if (!game->entities.count || chance(self, 0.3)) return somewhere_in(self, window);
    wf_entity entity = game->entities.items[below(self, game->entities.count)];
    wf_xy at = wf_world_to_screen(world, wf_place_of(world, entity));
    return wf_box_holds(window, at) ? at : somewhere_in(self, window);
}

// An entity of a screen that runs, chosen evenly among those that take the pointer, or that have a
// tag.
static bool aim_at_entity(wf_improviser *self, wf_explored_game *game, const char **tag,
                          wf_xy *at) {
    const wf_simulation *sim = game->sim;
    wf_screen *screen = NULL;
    wf_entity chosen = {0};
    for (int i = wf_simulation_lowest_running(sim), found = 0; i < sim->screens.count; i++) {
        game->entities.count = 0;
        wf_world_tagged(sim->screens.items[i]->world, *tag, &game->entities);
        WF_EACH (entity, &game->entities)
            if ((*tag || wf_takes_pointer(sim, sim->screens.items[i], *entity)) &&
                !below(self, ++found))
                screen = sim->screens.items[i], chosen = *entity;
    }
    if (!screen) return false;
    const wf_draggable *draggable = wf_entity_draggable(screen->world, chosen);
    *tag = draggable && *draggable->onto ? draggable->onto : NULL;
    wf_ui_state *ui = wf_engine_ui(game->engine);
    wf_heap *outer = wf_engine_enter(game->engine);
    bool covered = false;
    wf_ui_gather(ui);
    bool is_clear = wf_pointer_aim(ui, screen, chosen, at, &covered);
    wf_engine_leave(game->engine, outer);
    return is_clear || covered;
}

static int16_t coordinate(double number) { return (int16_t)wf_bounded(round(number), INT16_MAX); }

static bool handle_entity(wf_improviser *self, wf_explored_game *game, wf_move *move, wf_xy *at) {
    const char *onto = NULL;
    if (self->clicks_widgets == 0 || !wf_pointer_is_used(game->sim) ||
        !aim_at_entity(self, game, &onto, at) || !chance(self, 0.6 * self->clicks_widgets))
        return false;
    move->pointing = (uint8_t)ONE_OF(self, WF_POINTER_MOVES, WF_POINTER_CLICKS, WF_POINTER_CLICKS,
                                     WF_POINTER_DRAGS, WF_POINTER_DRAGS, WF_POINTER_DRAGS);
    if (move->pointing != WF_POINTER_DRAGS) return true;
    wf_xy to = {0, 0};
    if (chance(self, 0.2) || !aim_at_entity(self, game, &onto, &to)) to = aim_at_world(self, game);
    move->to_x = coordinate(to.x);
    move->to_y = coordinate(to.y);
    return true;
}

static void think(wf_improviser *self, wf_explored_game *game, wf_move *move) {
    static const char typeable[] = "0123456789abcdefghijklmnopqrstuvwxyz ";
    const wf_game *declared = &game->sim->game;
    wf_xy at = {0, 0};
    self->ticks_left = 1 + below(self, (int)(2 * self->mean_ticks));
    self->held = (self->one_at_a_time ? choose_one : choose_several)(self, declared);
    if (game->sim->input.typing && chance(self, 0.5))
        move->typed = typeable[below(self, (int)sizeof typeable - 1)];
    if (handle_entity(self, game, move, &at)) {
        if (!game->memory.level.player_count) self->held = 0;
    } else if (chance(self, self->clicks_widgets) && aim_at_control(self, game, &at)) {
        move->pointing = WF_POINTER_CLICKS;
        // In a menu, keys would press other buttons meanwhile.
        if (!game->memory.level.player_count || game->sim->screens.count > 1) self->held = 0;
    } else if (chance(self, self->points)) {
        at = aim_at_world(self, game);
        move->pointing = chance(self, 0.7) ? WF_POINTER_CLICKS : WF_POINTER_MOVES;
    }
    move->x = coordinate(at.x);
    move->y = coordinate(at.y);
}

wf_move wf_improvise(wf_improviser *self, wf_explored_game *game) {
    wf_move move = {0};
    if (!self->ticks_left) think(self, game, &move);
    move.held = self->held;
    move.ticks = (uint8_t)(self->ticks_left < LONGEST_MOVE ? self->ticks_left : LONGEST_MOVE);
    self->ticks_left -= move.ticks;
    return move;
}
