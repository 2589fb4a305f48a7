#include "world/components/components.h"
#include "world/level/spawn.h"
#include "world/scene/camera.h"
#include "world/scene/looks.h"
#include "world/scene/model.h"
#include "world/tiled/tilemap.h"
#include "world/widgets/dialogue.h"
#include "world/widgets/draggable.h"
#include "world/widgets/repeater.h"
#include "world/widgets/widget.h"

const wf_component *const wf_built_in_components[] = {
    &wf_transform_component, &wf_body_component,
    &wf_sprite_component,    &wf_tilemap_component,
    &wf_trigger_component,   &wf_health_component,
    &wf_damage_component,    &wf_joint_component,
    &wf_character_component, &wf_mover_component,
    &wf_path_component,      &wf_spawner_component,
    &wf_lifetime_component,  &wf_shape_component,
    &wf_line_component,      &wf_particles_component,
    &wf_camera_component,    &wf_label_component,
    &wf_button_component,    &wf_checkbox_component,
    &wf_slider_component,    &wf_text_field_component,
    &wf_panel_component,     &wf_tweakables_component,
    &wf_tile_component,      &wf_image_component,
    &wf_bar_component,       &wf_dialogue_component,
    &wf_animator_component,  &wf_repeater_component,
    &wf_draggable_component, &wf_model_component,
    &wf_light_component,     NULL,
};
