-- luacheck: ignore target 631
weft.node {
  name = "countdown",
  doc = "Counts down, a second a step.",
  settings = { { name = "from", type = "integer", default = 3 } },
  outputs = { "step" }, value = "integer", waits = true,
  run = function(ctx, target, from)   -- settings arrive in order, converted
    for i = from, 1, -1 do
      ctx:log("t minus " .. i)
      ctx:fire("step")                -- returns when that branch has finished or waits
      ctx:wait(1)
    end
    return true, from                 -- result (nil counts as true) or a case's name, then the value
  end,
}
