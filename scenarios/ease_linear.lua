-- Nearly right: multiplying by dt removes most of the bug in ease_per_frame.lua, but two short steps
-- close less of the gap than one long one. `retick diff` still finds a few pixels.
scenario { duration = 2, input = { { at = 0.5, pointerdown = { 440, 180 } } } }

system "dot" {
  view = { x = 240, target = 240 },
  onAttach = function(self)
    Input.on("pointerdown", function(click) self.view.target = click.x end)
  end,
  update = function(self, dt)
    local dot = self.view
    dot.x = dot.x + (dot.target - dot.x) * math.min(1, 6 * dt)
  end,
}
