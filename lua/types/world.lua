---@meta
-- Finding and spawning entities, asking the physics, and reading input.

---@alias weft.Place weft.Vector|weft.Entity|number[]

---The living entity of a name, as the running script's entity sees it.
---@param name string
---@return weft.Entity?
function weft.find(name) end

---The living entities with a tag, or all of them, in the order of spawning.
---@param tag? string
---@param list? weft.Entity[] An array to fill again and give, so that nothing is allocated.
---@return weft.Entity[]
function weft.tagged(tag, list) end

---How many `weft.tagged` would give. It takes constant time.
---@param tag? string
---@return integer
function weft.count(tag) end

---The enabled entity nearest a place, and its distance. An entity is not its own nearest.
---@param from weft.Place
---@param tag? string
---@return weft.Entity? entity
---@return number distance
function weft.nearest(from, tag) end

---Where a place is in the world, or nothing if it is an entity that is gone.
---@param place? weft.Place
---@return number? x
---@return number y
---@return number angle # 0 for a point.
function weft.locate(place) end

---@class weft.SpawnOptions
---@field name? string No living entity may have it.
---@field at? weft.Place Where it stands in the world. The default is the template's transform.
---@field x? number Replaces that part of `at`, or of (0, 0).
---@field y? number Likewise.
---@field angle? number In the world.
---@field parent? weft.Entity
---@field initiator? weft.Entity Of its `spawn` event. The default is the running script's entity.
---@field components? table<string, table<string, any>> Added, or set over the template's.
---@field values? table<string, any> Its Controller variables.
---@field links? table<string, weft.Entity|weft.Entity[]>
---@field tags? string[] Besides the template's.

---Makes an entity at once, and queues its `spawn` event.
---@param template? string With none, the entity has only a transform.
---@param options? weft.SpawnOptions
---@return weft.Entity
function weft.spawn(template, options) end

---@return weft.Vector
function weft.gravity() end

---@param gravity weft.Vector|number[] Pixels a second, each second.
function weft.set_gravity(gravity) end

---The first solid body on a line, or nil.
---@param from weft.Place
---@param to weft.Place
---@param ignored? weft.Entity The default is `from`, if that is an entity.
---@param also_ignored? weft.Entity
---@return weft.Entity? entity
---@return weft.Vector point
---@return weft.Vector normal
---@return number fraction # Of the way along the line.
function weft.raycast(from, to, ignored, also_ignored) end

---The first solid that an entity's body, or else a point, would meet on a straight move. Collision
---groups count, and what it starts in does not stop it from leaving. Nothing is moved.
---@param walker weft.Entity
---@param from weft.Place
---@param to weft.Place The same as `from` asks whether it fits there.
---@param ignored? weft.Entity|table<weft.Entity, boolean> One entity, or a set of them.
---@return weft.Entity?
function weft.obstacle(walker, from, to, ignored) end

---The entities whose body, solid or sensor, reaches into a circle, in the order of spawning.
---@param at weft.Place
---@param radius? number The default is 0.
---@return weft.Entity[]
function weft.overlapping(at, radius) end

---@param action string
---@return boolean
function weft.held(action) end

---Whether the action went down on this tick.
---@param action string
---@return boolean
function weft.pressed(action) end

---Whether the action went up on this tick.
---@param action string
---@return boolean
function weft.released(action) end

---From -1 to 1. "x" is right minus left, and "y" is down minus up.
---@param axis string
---@return number
function weft.axis(axis) end
