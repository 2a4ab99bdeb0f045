-- Right: each frame leaves exp(-6 dt) of the gap, and those factors multiply to the same total
-- however the time is cut up. `retick diff` passes.
scenario { duration = 2, input = { { at = 0.5, pointerdown = { 440, 180 } } } }

system "dot" {
  view = { x = 240, target = 240 },
  onAttach = function(self)
    Input.on("pointerdown", function(click) self.view.target = click.x end)
  end,
  update = function(self, dt)
    local dot = self.view
    dot.x = dot.x + (dot.target - dot.x) * (1 - math.exp(-6 * dt))
  end,
}
