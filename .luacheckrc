std = "lua54"
max_line_length = 100
exclude_files = { "build/", "build-*/" }

-- What the sandbox leaves out of Lua is undefined for the code that runs inside it.
local sandboxed = {
  read_globals = { "weft" },
  not_globals = { "io", "os", "debug", "package", "dofile", "loadfile", "string.dump" },
}
files["lua"] = sandboxed
files["games"] = sandboxed
files["tests/cases"] = sandboxed
files["tests/releases"] = sandboxed

-- Definitions have no bodies, and their help text is as long as it is.
files["lua/editor/native"] = { max_line_length = false }
files["lua/types"] = { globals = { "weft" }, unused = false, max_line_length = false }
