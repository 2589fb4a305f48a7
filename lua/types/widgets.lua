---@meta

---Where the pointer is, in the window's pixels.
---@return weft.Point
function weft.pointer() end
