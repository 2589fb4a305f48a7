---@meta
-- Written by `weft reference` from the declarations. Change those, not this file.

---A component that the entity lacks is nil.
---@class weft.Entity
---@field transform weft.component.transform
---@field body weft.component.body
---@field sprite weft.component.sprite
---@field tilemap weft.component.tilemap
---@field trigger weft.component.trigger
---@field health weft.component.health
---@field damage weft.component.damage
---@field joint weft.component.joint
---@field character weft.component.character
---@field mover weft.component.mover
---@field path weft.component.path
---@field spawner weft.component.spawner
---@field lifetime weft.component.lifetime

---Where an entity is, relative to its parent. Every entity has one.
---@class weft.component.transform
---@field x number # Pixels to the right of the parent or the origin. Default: `0`.
---@field y number # Pixels below the parent or the origin. Default: `0`.
---@field angle number # Degrees clockwise. Default: `0`.
---@field scale_x number # Horizontal scale. A negative one mirrors. Default: `1`.
---@field scale_y number # Vertical scale. A negative one mirrors. Default: `1`.
local transform = {}

---Moves in a straight line to a place.
---@param to weft.Place # A point in the world, or an entity: where it is now.
---@param speed? number # In pixels a second. Default: `100`.
---@param seconds? number # How long it takes. Above 0, this is used instead of `speed`.
---@param easing? "linear"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|"elastic" # How it speeds up and slows down.
---@return weft.Motion?
function transform:move_to(to, speed, seconds, easing) end

---Moves in a straight line by an offset, riding along with its parent.
---@param offset weft.Vector # What to add to its `x` and `y`.
---@param speed? number # In pixels a second. Default: `100`.
---@param seconds? number # How long it takes. Above 0, this is used instead of `speed`.
---@param easing? "linear"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|"elastic" # How it speeds up and slows down.
---@return weft.Motion?
function transform:move_by(offset, speed, seconds, easing) end

---Goes to the first point of a path, and then along it.
---@param points? weft.Vector[] # Points in the world. With none, it follows a `path` component.
---@param speed? number # In pixels a second. Default: `100`.
---@param mode? "once"|"loop"|"back_and_forth" # At the last point it stops, goes on to the first, or turns back.
---@param path? weft.Entity # Whose `path` to follow, if not its own.
---@param face? boolean # Whether it turns to face the way that it goes.
---@return weft.Motion?
function transform:follow_path(points, speed, mode, path, face) end

---Heads for an entity until it is near. It fails if that entity is destroyed.
---@param quarry weft.Entity # Whom to chase.
---@param speed? number # In pixels a second. Default: `100`.
---@param distance? number # It has arrived when it is this near, in pixels.
---@return weft.Motion?
function transform:chase(quarry, speed, distance) end

---Swings smoothly to and fro about where it is.
---@param offset? weft.Vector # How far it swings to each side.
---@param seconds? number # How long a whole swing there and back takes. Default: `1`.
---@param angle? number # How far it rocks to each side, in degrees.
---@param times? integer # How many swings. 0: no end.
---@return weft.Motion?
function transform:oscillate(offset, seconds, angle, times) end

---Turns to an angle.
---@param angle number # The `angle` to end at, in degrees clockwise.
---@param speed? number # In degrees a second. Default: `90`.
---@param seconds? number # How long it takes. Above 0, this is used instead of `speed`.
---@param easing? "linear"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|"elastic" # How it speeds up and slows down.
---@param shortest? boolean # Whether it goes the shorter way round, so from 350 up to 10.
---@return weft.Motion?
function transform:rotate_to(angle, speed, seconds, easing, shortest) end

---Turns by an angle.
---@param angle number # How far to turn, in degrees clockwise.
---@param speed? number # In degrees a second. Default: `90`.
---@param seconds? number # How long it takes. Above 0, this is used instead of `speed`.
---@param easing? "linear"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|"elastic" # How it speeds up and slows down.
---@return weft.Motion?
function transform:rotate_by(angle, speed, seconds, easing) end

---Turns at a steady speed.
---@param speed? number # In degrees a second, clockwise. Default: `90`.
---@param seconds? number # For how long. 0: no end.
---@return weft.Motion?
function transform:spin(speed, seconds) end

---Turns until its right side, the way of angle 0, faces a place.
---@param at weft.Place # A point in the world, or an entity.
---@param speed? number # In degrees a second. 0: at once. Default: `0`.
---@param track? boolean # Whether it goes on pointing, until it is stopped or the entity is gone.
---@return weft.Motion?
function transform:point_at(at, speed, track) end

---Changes a field of any of its components gradually.
---@param field string # A number, color or vector, such as "transform.scale_x".
---@param to any # The value to end at.
---@param seconds? number # How long it takes. Default: `1`.
---@param easing? "linear"|"ease_in"|"ease_out"|"ease_in_out"|"back"|"bounce"|"elastic" # How it speeds up and slows down.
---@return weft.Motion?
function transform:animate(field, to, seconds, easing) end

---Puts it at a place at once, and stops its move. False if the place is gone.
---@param to weft.Place # A point in the world, or an entity.
---@param keep_velocity? boolean # Whether a dynamic body flies on, instead of arriving at rest.
---@return boolean
function transform:teleport(to, keep_velocity) end

---Stops all its motions, where they are.
function transform:stop() end

---Gives the entity a shape that collides, or that senses what enters it.
---@class weft.component.body
---@field type "dynamic"|"kinematic"|"static" # A dynamic body falls and is pushed; a kinematic one goes only where it is sent; a static one stands still.
---@field shape "box"|"circle"|"polygon" # Its outline, centred on the entity.
---@field width number # Of a box, in pixels. Default: `32`.
---@field height number # Of a box, in pixels. Default: `32`.
---@field radius number # Of a circle, in pixels. Default: `16`.
---@field points weft.Vector[] # A polygon's corners, measured from the entity. Dents in the outline are filled in.
---@field mass number # How hard a dynamic body is to push. Default: `1`.
---@field friction number # Its grip: 0 is ice, 1 is rubber. Those of two bodies are multiplied. Default: `0.8`.
---@field bounce number # The share of its speed that a collision gives back. The bouncier body decides.
---@field vx number # Its speed to the right, in pixels a second.
---@field vy number # Its speed downwards, in pixels a second.
---@field spin number # How fast it turns clockwise, in degrees a second.
---@field drag number # How quickly a dynamic body slows by itself: at 1 it loses two thirds of its speed each second.
---@field gravity boolean # Whether the level's gravity pulls it. Default: `true`.
---@field fixed_rotation boolean # Collisions never turn it.
---@field one_way boolean # It is solid only to what lands on its top.
---@field sensor boolean # It blocks nothing, and gets `enter` and `exit` as bodies come and go.
---@field group string # Its collision group in game.json, which decides what it hits or senses.
---@field occupants integer # How many bodies are inside this sensor. Read-only.
---@field occupant? weft.Entity # The one that has been inside this sensor the longest. Read-only.
local body = {}

---Gives a dynamic body a sudden push.
---@param impulse weft.Vector # The change of velocity that it gives a body of mass 1.
function body:impulse(impulse) end

---Sets `vx` and `vy` together.
---@param velocity weft.Vector # In pixels a second.
function body:set_velocity(velocity) end

---A picture centred on the entity. It is data only: nothing draws it yet.
---@class weft.component.sprite
---@field image string # The picture's file.
---@field layer integer # Higher layers are in front.
---@field visible boolean # Whether it is shown. Default: `true`.
---@field tint weft.Color # Multiplies the picture's colors. Default: `[1, 1, 1, 1]`.

---A map of tiles. It is data only: nothing reads the map yet.
---@class weft.component.tilemap
---@field file string # The map's file.

---On a sensor: sends `activate` to all the entity's links when a body enters, and `deactivate` when it leaves.
---@class weft.component.trigger
---@field tag string # Only visitors with this tag count. Empty: all of them do.
---@field mode "each"|"occupied" # Whether it acts for each visitor, or only as the first comes and the last goes.
---@field once boolean # It activates one time only, and never deactivates.
---@field enabled boolean # While false, it counts nobody as inside. Default: `true`.
---@field fired boolean # Whether it has ever activated. Set it to false to let a `once` trigger go again.

---Hit points. It raises `death` when they run out, and destroys nothing.
---@class weft.component.health
---@field current number # The health that is left; at 0 it dies. -1: it starts at `max`. Default: `-1`.
---@field max number # The most that healing gives. 0: as much as it starts with, or 100.
local health = {}

---Takes health, down to 0, and raises `damaged`. Gives what is left.
---@param amount? number # How much health to take. Default: `1`.
---@param by? weft.Entity # Who did it: the initiator of the events.
---@return number
function health:damage(amount, by) end

---Gives health, up to `max`, to the dead too. Gives the new amount.
---@param amount? number # How much health to give. Default: `1`.
---@return number
function health:heal(amount) end

---Hurts whatever has `health` and touches or enters the entity's body.
---@class weft.component.damage
---@field amount number # How much health it takes from what it touches. Default: `1`.
---@field interval number # Seconds until it hurts again what still touches it. 0: only once for each touch.
---@field tag string # It hurts only entities with this tag. Empty: any.
---@field destroy_self boolean # It is destroyed by the first thing that it hurts or solid that it hits, like a shot.
---@field owner? weft.Entity # Who fired it: never hurt by it, and the initiator of `damaged` and `death`.

---Joins this body to another, or to the world. One of them must be dynamic.
---@class weft.component.joint
---@field type "pivot"|"spring"|"motor"|"rope" # A pivot is a hinge; a motor is a hinge that turns; a spring pulls and pushes towards its length; a rope only pulls.
---@field to? weft.Entity # What it is joined to. With none, or one that has no body, it is fixed to the world.
---@field anchor weft.Vector # Where the joint is on this body, measured from the entity.
---@field to_anchor weft.Vector # The other end of a spring or rope, measured from `to`, or else from where this entity starts.
---@field length number # Of a spring at rest or a taut rope, in pixels. 0: as far as its ends start apart.
---@field stiffness number # A spring's pull for each pixel that it is stretched. Default: `50`.
---@field damping number # How quickly a spring stops bouncing. Default: `1`.
---@field speed number # How fast a motor turns this body clockwise, in degrees a second. Default: `90`.
---@field torque number # The most turning force that a motor has. 0: no limit.
---@field collide boolean # Whether the two bodies still collide with each other.

---Runs and jumps like the hero of a platform game. It needs a body.
---@class weft.component.character
---@field speed number # How fast it runs, in pixels a second. Default: `200`.
---@field acceleration number # The speed that it gains or loses each second on the ground. 0: at once. Default: `2400`.
---@field air_acceleration number # The same, in the air. Default: `1600`.
---@field jump_height number # How high a full jump goes, in pixels. Default: `80`.
---@field jump_cut number # The share of its upward speed that it keeps when the jump is let go early. Default: `0.5`.
---@field max_fall number # The fastest that it falls, in pixels a second. Default: `900`.
---@field max_slope number # The steepest slope that it can stand on, in degrees. Default: `50`.
---@field coyote_time number # Seconds after running off a ledge in which it can still jump. Default: `0.1`.
---@field jump_buffer number # Seconds for which a jump that is asked for in the air waits for the ground. Default: `0.1`.
---@field player boolean # Whether the player's actions steer it. Turn it off for enemies and cutscenes. Default: `true`.
---@field left_action string # The action that runs left. Default: `"left"`.
---@field right_action string # The action that runs right. Default: `"right"`.
---@field jump_action string # The action that jumps. Default: `"jump"`.
---@field direction number # A script's steering, from -1 for left to 1 for right. It adds to the player's.
---@field grounded boolean # Whether it stands on something. Read-only.
---@field ground? weft.Entity # What it stands on. Read-only.
---@field facing integer # The way that it was last steered: -1 for left, 1 for right. Read-only.
local character = {}

---Makes a full jump, if it is on the ground or lands within `jump_buffer`.
function character:jump() end

---Walks in any direction, as seen from above. With a solid body it slides along walls.
---@class weft.component.mover
---@field speed number # How fast it walks in any direction, in pixels a second. Default: `150`.
---@field acceleration number # The speed that it gains or loses each second. 0: at once.
---@field face boolean # Whether it turns to face the way that it is steered.
---@field player boolean # Whether the player's actions steer it. Turn it off for enemies and cutscenes. Default: `true`.
---@field left_action string # The action that walks left. Default: `"left"`.
---@field right_action string # The action that walks right. Default: `"right"`.
---@field up_action string # The action that walks up. Default: `"up"`.
---@field down_action string # The action that walks down. Default: `"down"`.
---@field direction weft.Vector # A script's steering, which adds to the player's. A length of 1 is full speed.

---A route for `follow_path`, for this entity or for others.
---@class weft.component.path
---@field points weft.Vector[] # Its corners in order, measured from the entity.

---Spawns a template again and again, where the entity is.
---@class weft.component.spawner
---@field template string # What to spawn.
---@field interval number # Seconds from one spawn to the next. Default: `1`.
---@field delay number # Seconds before the first.
---@field count integer # How many in all. 0: no end.
---@field max_alive integer # It waits while this many of them are alive. 0: no limit.
---@field speed number # Fires each the way that the spawner faces, at this many pixels a second.
---@field enabled boolean # While false, it only spawns when told. Default: `true`.
---@field spawned integer # How many it has spawned. Set it to 0 to start over.
---@field alive integer # How many of those are alive. Read-only.
local spawner = {}

---Spawns one now, whatever the limits, and gives it.
---@return weft.Entity?
function spawner:spawn() end

---Destroys the entity after a time.
---@class weft.component.lifetime
---@field seconds number # How long the entity lasts. Setting it starts the count again. Default: `1`.
