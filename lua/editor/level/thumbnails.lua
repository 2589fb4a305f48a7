-- A likeness of something that is not placed yet: its picture, shape or body, or else a child's.
local Forms = require "editor.forms"
local gui = require "editor.native.gui"
local Model = require "editor.model"
local owners = require "editor.level.owners"

---@class editor.Likeness
---@field width number
---@field height number
---@field image? string
---@field model? string
---@field color? integer
---@field round? boolean

---@class editor.level.Thumbnails
local Thumbnails = {}
Thumbnails.__index = Thumbnails

local BODY_COLOR = 0x9FB0C870

---@param editor editor.Editor
---@return editor.level.Thumbnails
function Thumbnails.new(editor)
  ---@class editor.level.Thumbnails
  local self = {
    editor = editor,
    known = setmetatable({}, { __mode = "k" }),
  }
  return setmetatable(self, Thumbnails)
end

---The clip that it starts with, or else its sheet's first frame.
---@param editor editor.Editor
---@param entity table
---@param sheet string
---@return string
local function first_picture(editor, entity, sheet)
  local clip = editor.model:inherited(entity, "components", "sprite", "animation")
  for _, name in ipairs { tostring(clip), "idle_down", "idle" } do
    local picture = sheet .. "#" .. name
    if editor.native.preview.picture_size(picture) then return picture end
  end
  return sheet
end

---@param editor editor.Editor
---@param entity table
---@return editor.Likeness?
local function likeness_of(editor, entity)
  local function number(component, field)
    return math.abs(tonumber((owners.field(editor, entity, component, field))) or 0)
  end
  local function file_in(field, component)
    local path, source = editor.model:inherited(entity, "components", component or "sprite", field)
    return type(path) == "string" and path ~= ""
      and editor.documents:named_by(source == entity and editor.level.root or source, path) or nil
  end
  local sheet = file_in("sheet")
  local image = sheet and first_picture(editor, entity, sheet) or file_in("image") or ""
  local width, height = editor.native.preview.picture_size(image)
  if width and height then
    if sheet then return { image = image, width = width, height = height } end
    local frame_width, frame_height =
      number("sprite", "frame_width"), number("sprite", "frame_height")
    return { image = image, width = frame_width > 0 and math.min(frame_width, width) or width,
      height = frame_height > 0 and math.min(frame_height, height) or height }
  end
  local model = file_in("file", "model")
  width, height = editor.native.preview.model_size(model or "")
  if width and height then
    local scale = number("model", "scale")
    return { model = model, width = width * scale, height = height * scale }
  end
  for _, form in ipairs { { "shape", "type" }, { "body", "shape" } } do
    local name = form[1]
    local kind = editor.model:inherited(entity, "components", name)
      and owners.field(editor, entity, name, form[2])
    if kind == "box" or kind == "circle" then
      local across = kind == "circle" and 2 * number(name, "radius")
      return { width = across or number(name, "width"), height = across or number(name, "height"),
        round = kind == "circle",
        color = name == "shape" and Forms.pack_color((owners.field(editor, entity, name, "color")))
          or nil }
    end
  end
end

---@param likeness editor.Likeness
---@return boolean
local function is_drawn(likeness)
  return (likeness.image or likeness.model or likeness.color) ~= nil
end

---@param kind editor.Kind
---@return editor.Likeness|false
function Thumbnails:of(kind)
  if self.known[kind] ~= nil then return self.known[kind] end
  self.known[kind] = false
  for _, owner in ipairs(self.editor.model:lineage(kind.entity)) do
    Model.each_owner(owner, function(each)
      local best, own = self.known[kind], likeness_of(self.editor, each)
      -- A bare body, such as a hinge or a zone, gives way to anything that is drawn.
      local is_better = own and (not best or not is_drawn(best) and is_drawn(own))
      if is_better then self.known[kind] = own end
    end)
  end
  return self.known[kind]
end

---@param likeness editor.Likeness
---@param x number Its centre, in the window.
---@param y number
---@param zoom number
---@param opacity number
function Thumbnails:draw(likeness, x, y, zoom, opacity)
  local width, height = likeness.width * zoom, likeness.height * zoom
  x, y = (x - width / 2) // 1, (y - height / 2) // 1
  if likeness.model then
    return self.editor.native.preview.draw_model(likeness.model, x, y, width, height, opacity)
  end
  if likeness.image then
    return self.editor.native.preview.draw_picture(likeness.image, x, y, width, height,
      likeness.width,
      likeness.height, opacity)
  end
  local color = likeness.color or BODY_COLOR
  gui.draw_box(x, y, width, height, color & ~0xFF | math.floor((color & 0xFF) * opacity),
    likeness.round and width / 2 or 0)
end

return Thumbnails
