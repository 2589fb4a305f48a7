weft.node {
  name = "walk",
  run = function(_, target)
    if weft.held("right") then target.x = target.x + 2 end
  end,
}
