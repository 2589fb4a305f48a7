-- Paths in the files of packages, which are relative to their package. src/base/packages.h has the
-- rule, and Documents:named_by follows it.
local packages = {}

---@param path string
---@return string # Such as "packages/doors/". Empty for a file of the game's own.
function packages.folder_of(path) return path:match("^packages/[^/]+/") or "" end

---A path from its package's folder, or from the game's if it is in none.
---@param path string
---@return string
function packages.within(path) return path:sub(#packages.folder_of(path) + 1) end

---How the file `from` writes a path.
---@param from string
---@param path string
---@return string
function packages.as_written(from, path)
  local own, other = packages.folder_of(from), packages.folder_of(path)
  if own == other then return packages.within(path) end
  return other == "" and "../../" .. path or path
end

return packages
