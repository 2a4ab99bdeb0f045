-- A throw takes its speed from the last frame's movement over this frame's dt. That is right at
-- every steady rate, and wrong if the frame of the release is a long one.
scenario { duration = 2, tolerance = { ["hand.view.*"] = math.huge } }

system "hand" {
  view = { moved = 0, released = false },
  update = function(self, dt)
    local v = self.view
    if dt == 0 then return end
    if Time.now - dt > 1.19 and not v.released then
      v.released = true
      expect(v.moved / dt > 135, "the throw fell short")
    end
    v.moved = 300 * dt
  end,
}
