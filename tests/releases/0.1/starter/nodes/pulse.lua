-- Every file in nodes/ is loaded, and its nodes appear in the editor beside the built-in ones.
weft.node {
  name = "pulse",
  doc = "Swells the target, and lets it shrink back.",
  settings = { { name = "size", type = "float", default = 1.5, doc = "How large it gets." } },
  waits = true,
  ---@param ctx weft.Context
  ---@param target weft.Entity
  ---@param size number
  run = function(ctx, target, size)
    for step = 1, 10 do
      local scale = 1 + (size - 1) * math.sin(math.pi * step / 10)
      target.transform.scale_x, target.transform.scale_y = scale, scale
      ctx:wait(1 / 60)
    end
  end,
}
