-- A bug in the host: its physics ignores the time scale. A crate is thrown at a gate that is timed
-- to open just before it arrives. In slow motion the gate slows down and the crate does not, so
-- `retick run scenarios/unscaled_physics.lua --watch "gate.*"` shows a crash.
-- Remove `unscaled` and the crate gets through.
scenario { duration = 5, unscaled = { "bodies" } }
Time.scale = 0.25

local GATE_X = 300
local crate = spawn("crate", { Transform = {}, Body = { vx = 280 } })

system "gate" {
  state = { open = false, crashed = false },
  onAttach = function(self)
    after(1, function() self.state.open = true end)
  end,
  updateFixed = function(self)
    if crate.Transform.x >= GATE_X and not self.state.open then
      self.state.crashed, crate.Body.vx = true, 0
    end
  end,
}
