---@meta
-- Entities and motions. Both are handles: they compare with `==`, serve as keys, and stay safe to
-- use after what they name is gone. A stale entity reads as zeros and nil, and ignores changes.

---Indexing by a component's name gives that component, as in `entity.sprite.visible`. Any other
---name is one of its Controller variables, or nil.
---@class weft.Entity
---@field x number Relative to its parent, like the rest of its transform.
---@field y number
---@field angle number Degrees clockwise.
---@field scale_x number
---@field scale_y number
---@field position weft.Vector Its point in the world.
---@field name? string Read-only. A template's child has its local name.
---@field template? string Read-only.
---@field enabled boolean False while it or an ancestor is disabled.
---@field parent? weft.Entity Setting it keeps the entity where it is in the world.
---@field [string] any
local Entity = {}

---False from the moment that it is destroyed.
---@return boolean
function Entity:alive() end

---Destroys it and its children.
---@param initiator? weft.Entity Who caused it. The default is the running script's entity.
function Entity:destroy(initiator) end

---Copies it as it is now, with its children but not its name. Gives nil if it is gone.
---@return weft.Entity?
function Entity:clone() end

---Queues an event for it.
---@param name string
---@param value? any
function Entity:send(name, value) end

---Reads one of its variables.
---@param name string
---@return any
function Entity:var(name) end

---@param name string
---@param value any
function Entity:set_var(name, value) end

---@param component string
---@return boolean
function Entity:has(component) end

---Adds a component. If it is there already, sets these fields.
---@param component string
---@param fields? table<string, any>
function Entity:add(component, fields) end

---@param component string
---@return boolean removed
function Entity:remove(component) end

---Sets fields of components that it has: all of them, or none if one is refused.
---@param components table<string, table<string, any>>
---@return boolean changed # False if it lacks one of the components.
function Entity:set(components) end

---Reads a field, or its type's zero if the entity lacks the component.
---@param field string Such as "body.vx".
---@return any
function Entity:get(field) end

---The first living entity of a link.
---@param name string
---@return weft.Entity?
function Entity:link(name) end

---The living entities of a link, or of all its links, each once.
---@param name? string
---@return weft.Entity[]
function Entity:links(name) end

---@param name string
---@param to? weft.Entity|weft.Entity[]
function Entity:set_link(name, to) end

---The living entities that a name means to it: a link, a template's child, or an entity.
---@param name string
---@param list? weft.Entity[] An array to fill again and give, so that nothing is allocated.
---@return weft.Entity[]
function Entity:resolve(name, list) end

---@param tag string
function Entity:tag(tag) end

---@param tag string
function Entity:untag(tag) end

---@param tag string
---@return boolean
function Entity:has_tag(tag) end

---@return weft.Entity[]
function Entity:children() end

---What a component's function gives when it takes time. Held in a `<close>` variable, it stops when
---that goes out of scope.
---@class weft.Motion
local Motion = {}

function Motion:stop() end

---An ended motion keeps its status until the next tick at least, and later reads as arrived.
---@return "running"|"arrived"|"stopped"
function Motion:status() end

---Whether it was a wall that stopped it.
---@return boolean
function Motion:hit_wall() end
