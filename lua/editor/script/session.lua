-- Which script is open, and what is selected in it.
local camera = require "editor.script.camera"
local documents = require "editor.documents"
local history = require "editor.history"
local json = require "editor.json"
local model = require "editor.model"
local scene = require "editor.script.scene"
local state = require "editor.state"

---@alias editor.script.Kind "nodes"|"fibers"|"sections"

---@class editor.script.Session
---@field owner? table None for a graph file that is open by itself.
---@field script? table An item of `scripts`, or a graph file's root.
---@field graph? table What holds its nodes.
---@field selected table<table, editor.script.Kind>
---@field sought? table|"all" What the canvas must bring into sight, once it knows its size.
---@field tool "select"|"scroll"|"zoom"
---@field shows_settings boolean
---@field shows_lua boolean
---@field wants_focus? boolean|string The first setting, or the one named, takes the keyboard.
---@field pointer? number[] Where in the graph the mouse is, or a menu was opened.
local session = {
  selected = {}, tool = "select", shows_settings = true, shows_lua = false,
  KINDS = { "nodes", "fibers", "sections" },
}

local cameras = setmetatable({}, { __mode = "k" })
local made, made_for, picked, addresses, level, checked_at = nil, {}, nil, {}, nil, nil
local followed ---@type table? What the level view had selected when the script was opened.

---The scripts that an owner runs, its templates' first, and who holds each. Under `extends`, one
---of the same name replaces.
---@param owner table
---@return { script: table, holder: table }[]
function session.scripts_of(owner)
  local found, lineage = {}, model.lineage(owner)
  for i = #lineage, 1, -1 do
    for _, script in ipairs(json.objects(lineage[i], "scripts")) do
      local place = #found + 1
      for k, each in ipairs(lineage[i].extends and script.name and found or {}) do
        if each.script.name == script.name and each.holder ~= lineage[i] then place = k end
      end
      found[place] = { script = script, holder = lineage[i] }
    end
  end
  return found
end

---The keys that lead to an item, by which it is found again once its file is reloaded.
---@param item? table
---@return table?
local function address_of(item)
  local document, trail = documents.locate(item or {})
  if not document or not trail then return nil end
  local address = { document = document, root = document.root }
  for i = 2, #trail do
    for key, value in pairs(trail[i - 1]) do
      if value == trail[i] then address[i - 1] = key end
    end
  end
  return address
end

---@param item? table
---@param address? table
---@return table?
local function find_again(item, address)
  if not item or not address then return nil end
  local there = json.get(address.document.root, table.unpack(address))
  if there == item or documents.locate(item) then return item end
  return address.root ~= address.document.root and json.is_object(there) and there or nil
end

---@param owner? table
---@param script? table By default, its first.
function session.open(owner, script)
  local first = owner and session.scripts_of(owner)[1]
  script = script or first and first.script or nil
  local graph = script and model.graph_of(script)
  if graph ~= session.graph then
    if session.graph then cameras[session.graph] = { camera.x, camera.y, camera.zoom } end
    camera.x, camera.y, camera.zoom = table.unpack(cameras[graph] or { camera.x, camera.y, 1 })
    session.sought = not cameras[graph] and "all" or nil
    session.select {}
  end
  session.owner, session.script, session.graph = owner, script, graph
  followed = state.selection[1]
  addresses, level = { owner = address_of(owner), script = address_of(script) }, state.level
  state.busy = true
end

---Follows the level view's selection, and lets go of what undo or a reload has taken away.
function session.refresh()
  local selected = state.selection[1]
  if level ~= state.level or (selected and selected ~= followed) then session.open(selected) end
  if checked_at == history.revision then return end
  checked_at = history.revision
  local owner = find_again(session.owner, addresses.owner)
  local script = find_again(session.script, addresses.script)
  local reloaded = script and session.graph and model.graph_of(script) ~= session.graph
  if reloaded and script and not cameras[model.graph_of(script)] then
    cameras[model.graph_of(script) or script] = { camera.x, camera.y, camera.zoom }
  end
  if owner ~= session.owner or script ~= session.script or reloaded or not script then
    session.open(owner, script)
  end
  local kept = {}
  for _, kind in ipairs(next(session.selected) and session.KINDS or {}) do
    for _, item in ipairs(json.objects(session.graph, kind)) do
      kept[item] = session.selected[item]
    end
  end
  session.select(kept)
end

---@return editor.Scene
function session.scene()
  local is_stale = made_for.graph ~= session.graph or made_for.nodes ~= state.nodes
    or made_for.script ~= session.script or made_for.revision ~= history.revision
  if is_stale or not made then
    local is_eventless = session.owner and not json.strings((session.header("on")))[1]
    made = scene.of(session.graph or {}, is_eventless)
    made_for = { script = session.script, graph = session.graph, nodes = state.nodes,
      revision = history.revision }
  end
  return made
end

---@param items table<table, editor.script.Kind>
function session.select(items) session.selected, picked, state.busy = items, nil, true end

---What is selected of one kind, in the order of the document. Do not change the list.
---@param kind editor.script.Kind
---@return table[]
function session.picked(kind)
  if not picked then
    picked = { nodes = {}, fibers = {}, sections = {} }
    for _, key in ipairs(next(session.selected) and session.KINDS or {}) do
      for _, item in ipairs(json.objects(session.graph, key)) do
        if session.selected[item] then table.insert(picked[key], item) end
      end
    end
  end
  return picked[kind]
end

---@return table? item If it alone is selected.
---@return editor.script.Kind?
function session.only()
  local item, kind = next(session.selected)
  if item and not next(session.selected, item) then return item, kind end
end

---A key of the open script. One that refers to a graph file may override the file's.
---@param key string
---@return any value
---@return table holder Where to change it.
function session.header(key)
  local script = session.script or {}
  local holder = json.get(script, key) == nil and session.graph or script
  return json.get(holder, key), holder
end

return session
