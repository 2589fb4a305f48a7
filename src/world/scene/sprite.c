// The `sprite` component, and the frames of its animation.
#include "model/period.h"
#include "world/core/transfer.h"
#include "world/motion/internal.h"
#include "world/scene/internal.h"
#include "world/scene/looks.h"

#define FIELD(member, value_type) WF_MEMBER(wf_sprite, member, value_type)
#define PIXELS(member) FIELD(member, WF_INTEGER), .maximum = WF_MAX_IMAGE_SIDE
#define MOST_FRAMES 1e9
#define MOST_FPS 1000

// These come first, so that `changed` knows their bits.
enum { IMAGE, FRAME, FIRST_FRAME, LAST_FRAME, FPS, LOOP, PLAYING };

static const wf_field fields[] = {
    [IMAGE] = {FIELD(image, WF_STRING), .names = WF_NAME_IMAGE, .doc = "The picture's file."},
    [FRAME] = {FIELD(frame, WF_INTEGER), .maximum = MOST_FRAMES,
               .doc = "Which frame of a sheet shows. They count from 0, along each row."},
    [FIRST_FRAME] = {FIELD(first_frame, WF_INTEGER), .maximum = MOST_FRAMES,
                     .doc = "Where its animation starts."},
    [LAST_FRAME] = {FIELD(last_frame, WF_INTEGER), .maximum = MOST_FRAMES,
                    .doc = "Where its animation ends. The same as `first_frame`: it has none."},
    [FPS] = {FIELD(fps, WF_FLOAT), WF_DEFAULT(10), .maximum = MOST_FPS, .doc = "Frames a second."},
    [LOOP] = {FIELD(loop, WF_BOOLEAN), WF_DEFAULT_TRUE,
              .doc = "Whether the animation starts again after its last frame."},
    [PLAYING] = {FIELD(playing, WF_BOOLEAN), WF_DEFAULT_TRUE,
                 .doc = "False pauses the animation. One that does not loop clears it at its end."},
    {PIXELS(frame_width), .doc = "Of each frame of a sheet. 0: the picture's width."},
    {PIXELS(frame_height), .doc = "Of each frame of a sheet. 0: the picture's height."},
    {PIXELS(margin), .doc = "Pixels around the edge of a sheet."},
    {PIXELS(spacing), .doc = "Pixels between the frames of a sheet."},
    {FIELD(tint, WF_COLOR), WF_DEFAULT_WHITE, .doc = "Multiplies the picture's colors."},
    {FIELD(flip_x, WF_BOOLEAN), .doc = "Mirrors it from side to side, about the entity."},
    {FIELD(flip_y, WF_BOOLEAN), .doc = "Mirrors it up and down, about the entity."},
    {FIELD(offset_x, WF_FLOAT), WF_WITHIN(WF_MAX_SIZE),
     .doc = "How far its centre is to the right of the entity."},
    {FIELD(offset_y, WF_FLOAT), WF_WITHIN(WF_MAX_SIZE),
     .doc = "How far its centre is below the entity."},
    {FIELD(width, WF_FLOAT), .maximum = WF_MAX_SIZE,
     .doc = "How wide it is drawn: stretched, or repeated with `repeat_x`. 0: as its frame."},
    {FIELD(height, WF_FLOAT), .maximum = WF_MAX_SIZE,
     .doc = "How high it is drawn: stretched, or repeated with `repeat_y`. 0: as its frame."},
    {FIELD(repeat_x, WF_BOOLEAN),
     .doc = "Repeats it across its `width`, or with none, without end."},
    {FIELD(repeat_y, WF_BOOLEAN),
     .doc = "Repeats it down its `height`, or with none, without end."},
    {PIXELS(border),
     .doc = "Pixels around a frame that stay at its edges, while the rest stretches or repeats."},
    {FIELD(smooth, WF_BOOLEAN), .doc = WF_SMOOTH_DOC},
    WF_LOOK_FIELDS(wf_sprite),
};

static int32_t length_of(const wf_sprite *self) {
    return abs(self->last_frame - self->first_frame) + 1;
}

static int32_t direction_of(const wf_sprite *self) {
    return self->last_frame < self->first_frame ? -1 : 1;
}

static int32_t frames_played(const wf_sprite *self) {
    return (self->frame - self->first_frame) * direction_of(self);
}

static void start(wf_world *world, wf_entity entity, void *data) {
    (void)entity;
    wf_sprite *self = data;
    wf_list_remove(&self->animated);
    if (!self->playing || (length_of(self) == 1 && !self->awaited)) return;
    if (frames_played(self) < 0 || frames_played(self) >= length_of(self))
        self->frame = self->first_frame;
    wf_list_append(&wf_scenery_of(world)->animated, &self->animated);
}

static void stop(wf_world *world, wf_entity entity, void *data) {
    (void)world, (void)entity;
    wf_list_remove(&((wf_sprite *)data)->animated);
}

static void changed(wf_world *world, wf_entity entity, void *data, uint64_t written) {
    wf_sprite *self = data;
    if (written & (1 << FIRST_FRAME | 1 << LAST_FRAME | 1 << LOOP | 1 << PLAYING))
        self->awaited = false;
    if (self->finished && self->playing) {
        if (!(written & 1 << FRAME)) self->frame = self->first_frame;
        self->finished = false;
    }
    start(world, entity, self);
}

static void advance(const wf_scenery *scenery, wf_sprite *self) {
    int frames = wf_rate_step(&self->progress, self->fps);
    if (!frames) return;
    int32_t played = frames_played(self) + frames;
    if (self->loop || played < length_of(self)) {
        self->frame = self->first_frame + played % length_of(self) * direction_of(self);
        return;
    }
    self->frame = self->last_frame;
    double beyond = self->progress + (double)(played - length_of(self)) * WF_TICKS_PER_SECOND;
    self->overrun = fmin(beyond / self->fps, 1); // Those shorter than a tick must not pile it up.
    self->finished_at = scenery->tick;
    self->progress = 0;
    self->playing = self->awaited = false;
    self->finished = true;
    wf_list_remove(&self->animated);
}

void wf_sprites_step(wf_scenery *scenery) {
    WF_EACH_LINK (link, &scenery->animated) advance(scenery, WF_OWNER(link, wf_sprite, animated));
}

static wf_motion_state watch(wf_world *world, wf_motion_record *motion) {
    const wf_sprite *self = wf_entity_data(world, motion->entity, &wf_sprite_component);
    if (self && self->awaited && self->playing) return WF_MOTION_RUNNING;
    return self && self->finished ? WF_MOTION_ARRIVED : WF_MOTION_STOPPED;
}

static void stop_watching(wf_world *world, wf_motion_record *motion) {
    wf_sprite *self = wf_entity_data(world, motion->entity, &wf_sprite_component);
    if (!self || !self->awaited) return;
    self->playing = self->awaited = false;
    wf_list_remove(&self->animated);
}

const wf_motion_kind wf_animation_motion = {"animation", watch, stop_watching, NULL};

static bool play_animation(void *world, wf_entity entity, const wf_value *arguments,
                           wf_value *value, wf_error *error) {
    wf_sprite *self = wf_entity_data(world, entity, &wf_sprite_component);
    int32_t first = arguments[0].integer, last = arguments[1].integer;
    bool loop = arguments[3].boolean;
    if (!wf_entity_alive(world, entity))
        return wf_motion_skip(world, entity, WF_MOTION_STOPPED, value, error);
    if (loop) {
        wf_motions_interrupt(world, entity, 0, &fields[FRAME]);
    } else {
        wf_motion_record *motion =
            wf_motion_begin(world, entity, &wf_animation_motion, 0, &fields[FRAME], value, error);
        if (!motion) return false;
        motion->component = &wf_sprite_component;
    }
    if (!(loop && self->loop && self->playing && self->first_frame == first &&
          self->last_frame == last && first != last)) {
        self->frame = self->first_frame = first;
        self->last_frame = last;
        bool follows_on = self->finished && self->finished_at == wf_scenery_of(world)->tick;
        self->progress = follows_on ? self->overrun * arguments[2].number : 0;
    }
    self->fps = arguments[2].number;
    self->loop = loop;
    self->awaited = !loop;
    self->playing = true;
    self->finished = false;
    if (wf_entity_enabled(world, entity)) start(world, entity, self);
    return !loop || wf_motion_skip(world, entity, WF_MOTION_ARRIVED, value, error);
}

static const wf_field play_parameters[] = {
    {.name = "first_frame",
     .type.kind = WF_INTEGER,
     .maximum = MOST_FRAMES,
     .doc = "Where it starts."},
    {.name = "last_frame",
     .type.kind = WF_INTEGER,
     .required = true,
     .maximum = MOST_FRAMES,
     .doc = "Where it ends. Below the first, it plays backwards."},
    {.name = "fps",
     .type.kind = WF_FLOAT,
     WF_DEFAULT(10),
     .minimum = 0.001,
     .maximum = MOST_FPS,
     .doc = "Frames a second."},
    {.name = "loop",
     .type.kind = WF_BOOLEAN,
     .doc = "A loop is not waited for, and goes on undisturbed if it is already playing."},
};

static const wf_function functions[] = {
    {"play_animation",
     "Plays frames of the sheet, and waits for their end. False if another takes over.",
     WF_FIELD_LIST(play_parameters),
     {.kind = WF_MOTION},
     .call = play_animation},
};

static void hash_state(const void *data, wf_hash *hash) {
    const wf_sprite *self = data;
    WF_HASH_NUMBERS(hash, self->progress, self->overrun, self->awaited, self->finished);
}

static void transfer(wf_transfer *t, void *data) {
    wf_sprite *self = data;
    wf_transfer_number(t, "progress", &self->progress, -MOST_FPS, MOST_FPS);
    wf_transfer_boolean(t, "awaited", &self->awaited);
    wf_transfer_boolean(t, "finished", &self->finished);
    wf_transfer_number(t, "overrun", &self->overrun, -1, 1);
    wf_transfer_ticks(t, "finished_at", &self->finished_at);
}

const wf_component wf_sprite_component = {
    .schema = {.name = "sprite",
               .doc = "A picture centred on the entity, or one frame of a sheet.",
               .fields = WF_FIELD_LIST(fields),
               .functions = functions,
               .function_count = WF_COUNT(functions)},
    .size = sizeof(wf_sprite),
    .hash = hash_state,
    .transfer = transfer,
    .drawn = true,
    .start = start,
    .stop = stop,
    .changed = changed,
};
