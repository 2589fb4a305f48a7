---@meta

---Where the pointer is, in the window's pixels.
---@return weft.Vector
function weft.pointer() end
