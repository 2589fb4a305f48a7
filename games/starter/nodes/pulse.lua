-- Every file in nodes/ is loaded, and its nodes appear in the editor beside the built-in ones.
weft.node {
  name = "pulse",
  doc = "Swells the target, and lets it shrink back.",
  settings = { { name = "size", type = "float", default = 1.5, doc = "How large it gets." } },
  waits = true,
  on_load = "resume", -- After `load_state`, `run` is called again with `ctx.progress` as it was.
  ---@param ctx weft.Context
  ---@param target weft.Entity
  ---@param size number
  run = function(ctx, target, size)
    for step = ctx.progress.step or 1, 10 do
      ctx.progress.step = step
      local scale = 1 + (size - 1) * math.sin(math.pi * step / 10)
      target.transform.scale_x, target.transform.scale_y = scale, scale
      ctx:wait(1 / 60)
    end
  end,
}
