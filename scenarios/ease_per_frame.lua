-- A bug: the dot closes a tenth of the gap to a click on each frame, so at 30 FPS it is half as quick.
-- `retick diff` fails. ease_linear.lua and ease_exponential.lua try to mend it.
scenario { duration = 2, input = { { at = 0.5, pointerdown = { 440, 180 } } } }

system "dot" {
  view = { x = 240, target = 240 },
  onAttach = function(self)
    Input.on("pointerdown", function(click) self.view.target = click.x end)
  end,
  update = function(self)
    local dot = self.view
    dot.x = dot.x + (dot.target - dot.x) * 0.1
  end,
}
