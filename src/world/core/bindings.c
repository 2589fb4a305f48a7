#include "world/core/bindings.h"

#include "model/json.h"

static bool has_control(const wf_bindings *bindings, wf_control control) {
    WF_EACH (binding, bindings)
        if (wf_binding_has(*binding, control)) return true;
    return false;
}

bool wf_is_bound_to(const wf_action_state *action, wf_control control) {
    return has_control(&action->bindings, control);
}

static bool overlap(const wf_binding *a, const wf_binding *b) {
    return wf_binding_has(a, b->controls[0]) || wf_binding_has(a, b->controls[1]);
}

const wf_binding *wf_first_binding(const wf_action_state *action, wf_device device) {
    WF_EACH (binding, &action->bindings)
        if (wf_binding_device(*binding) == device) return *binding;
    return NULL;
}

const wf_binding *wf_nearest_binding(const wf_action_state *action, wf_device device) {
    const wf_binding *own = wf_first_binding(action, device);
    return own || !action->bindings.count ? own : action->bindings.items[0];
}

static const wf_bindings *declared(const wf_input *input, const wf_action_state *action) {
    return &input->game->actions.items[action - input->actions.items].bindings;
}

static bool are_declared_to_share(const wf_bindings *a, const wf_bindings *b) {
    WF_EACH (one, a)
        WF_EACH (other, b)
            if (overlap(*one, *other)) return true;
    return false;
}

// Those that overlap `binding`, or with NULL all of the device's. Gives whether there were any.
static bool unbind(wf_action_state *action, wf_device device, const wf_binding *binding) {
    int kept = 0, had = action->bindings.count;
    WF_EACH (each, &action->bindings)
        if (binding ? !overlap(*each, binding) : wf_binding_device(*each) != device)
            action->bindings.items[kept++] = *each;
    action->bindings.count = kept;
    return kept < had;
}

static void note_clicks(wf_input *input) {
    WF_EACH (action, &input->actions) action->on_click = wf_is_bound_to(action, WF_MOUSE_LEFT);
}

// What `action` had, and can hand to one that loses `wanted`.
static const wf_binding *spare_binding(const wf_action_state *action, const wf_binding *wanted) {
    WF_EACH (each, &action->bindings)
        if (wf_binding_device(*each) == wf_binding_device(wanted) && !overlap(*each, wanted))
            return *each;
    return NULL;
}

void wf_rebind(wf_input *input, const char *name, const wf_binding *binding) {
    wf_action_state *action = wf_input_action(input, name);
    wf_device device = wf_binding_device(binding);
    const wf_binding *spare = spare_binding(action, binding);
    WF_EACH (other, &input->actions) {
        if (other == action ||
            are_declared_to_share(declared(input, action), declared(input, other)))
            continue;
        if (unbind(other, device, binding) && spare && !wf_first_binding(other, device))
            WF_PUSH(&other->bindings, spare);
    }
    unbind(action, device, NULL);
    WF_PUSH(&action->bindings, binding);
    note_clicks(input);
}

void wf_reset_bindings(wf_input *input) {
    WF_EACH (action, &input->actions) {
        action->bindings.count = 0;
        WF_EACH (binding, declared(input, action)) WF_PUSH(&action->bindings, *binding);
    }
    note_clicks(input);
}

static cJSON *names_for(const wf_bindings *bindings, wf_device device) {
    cJSON *names = cJSON_CreateArray();
    WF_EACH (binding, bindings)
        if (wf_binding_device(*binding) == device)
            cJSON_AddItemToArray(names, cJSON_CreateString((*binding)->name));
    return names;
}

void wf_bindings_write(const wf_input *input, cJSON *json) {
    WF_EACH (action, &input->actions) {
        cJSON_DeleteItemFromObjectCaseSensitive(json, action->name);
        cJSON *changes = NULL;
        for (wf_device device = 0; wf_device_names[device]; device++) {
            cJSON *now = names_for(&action->bindings, device),
                  *usual = names_for(declared(input, action), device);
            if (cJSON_Compare(now, usual, true)) {
                cJSON_Delete(now);
            } else {
                if (!changes) changes = cJSON_AddObjectToObject(json, action->name);
                cJSON_AddItemToObject(changes, wf_device_names[device], now);
            }
            cJSON_Delete(usual);
        }
    }
}

// A list with a name that is no binding leaves the action as the game has it.
static void read_names(const wf_site *site, wf_action_state *action, wf_device device,
                       const cJSON *names) {
    wf_bindings found = {0};
    const cJSON *name = NULL;
    cJSON_ArrayForEach (name, names) {
        const wf_binding *binding =
            cJSON_IsString(name) ? wf_binding_find(name->valuestring, &(wf_error){0}) : NULL;
        if (binding && wf_binding_device(binding) == device) WF_PUSH(&found, binding);
    }
    if (cJSON_IsArray(names) && found.count == cJSON_GetArraySize(names)) {
        unbind(action, device, NULL);
        WF_EACH (binding, &found) WF_PUSH(&action->bindings, *binding);
    } else if (names) {
        wf_warn(site, names, "\"%s\" keeps the game's bindings: this is no list of the %s's",
                action->name, wf_device_names[device]);
    }
    WF_FREE(&found);
}

void wf_bindings_read(wf_input *input, const wf_site *site, const cJSON *json) {
    WF_EACH (action, &input->actions)
        for (wf_device device = 0; wf_device_names[device]; device++)
            read_names(site, action, device,
                       wf_json_member(wf_json_member(json, action->name), wf_device_names[device]));
    note_clicks(input);
}
