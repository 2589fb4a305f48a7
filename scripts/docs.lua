-- The work of scripts/docs, which runs it from the top of the repository.
package.path = "tests/?.lua;" .. package.path
local docs = require "support.docs"
local system = require "support.system"
local weft = require "support.weft"

weft.binary = arg[1]
local ok, files = pcall(docs.generate)
system.clean_up()
if not ok then
  io.stderr:write(files, "\n")
  os.exit(1)
end
for path, text in pairs(files) do
  if not docs.is_current(path, text) then
    system.write(path, text)
    print("wrote " .. path)
  end
end
for _, path in ipairs(docs.leftovers(files)) do
  assert(os.remove(path))
  print("removed " .. path)
end
