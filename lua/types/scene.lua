---@meta
-- What is shown, and where.

---The main camera's entity: the enabled one that is drawn first.
---@return weft.Entity?
function weft.camera() end

---What shows at a point of the window, through the frontmost camera there.
---@param point weft.Vector|number[]
---@return weft.Vector
function weft.screen_to_world(point) end

---Where the main camera shows a point or an entity, in pixels from the window's top left.
---@param place weft.Place
---@return weft.Vector
function weft.world_to_screen(place) end

---The point of the world that is under the pointer.
---@return weft.Vector
function weft.world_pointer() end

---Sets `visible` in each of the entity's components that has it.
---@param entity weft.Entity
---@param visible boolean
---@param children? boolean Whether to do the same to its descendants.
---@return boolean found
function weft.set_visible(entity, visible, children) end
