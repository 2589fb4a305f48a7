-- Moving, turning and animating. The work is done by the components' own functions.
local function_node = require "weft.function_node"

for _, path in ipairs {
  "transform.move_to", "transform.move_by", "transform.follow_path", "transform.chase",
  "transform.oscillate", "transform.spin", "transform.point_at", "transform.animate",
  "transform.flee", "transform.knockback",
  "transform.teleport", "body.impulse", "body.set_velocity", "character.jump",
} do
  weft.node(function_node.declaration(path, "Motion"))
end

local stop_moving = function_node.declaration("transform.stop", "Motion")
stop_moving.name = "stop_moving"
weft.node(stop_moving)

local rotate = function_node.declaration("transform.rotate_to", "Motion")
local rotate_to = rotate.run
local rotate_by = function_node.run(weft.describe("transform.rotate_by"))
rotate.name, rotate.doc = "rotate", "Turns by an angle, or to one."
rotate.settings[1].doc = "In degrees clockwise."
table.insert(rotate.settings, 1, {
  name = "mode", type = "choice", choices = { "by", "to" },
  doc = "Whether `angle` is how far to turn, or the angle to end at.",
})
function rotate.run(ctx, target, mode, angle, speed, seconds, easing, shortest, through)
  if mode == "by" then return rotate_by(ctx, target, angle, speed, seconds, easing, through) end
  return rotate_to(ctx, target, angle, speed, seconds, easing, shortest, through)
end
weft.node(rotate)
