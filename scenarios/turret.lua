-- A turret sweeps and fires. turret.c is the same scenario in C, and gives the same hashes.
scenario { duration = 3, seed = 5, input = { { tick = 100, press = "Space" } } }

system "turret" {
  state = { angle = 0.5, sweep = 0.4, landed = 0, shells = {} },
  view = { heat = 1 },
  onAttach = function(self)
    local turret = self.state
    every(0.25, function()
      local speed = 200 + 50 * math.random()
      table.insert(turret.shells, {
        x = 0, y = 0, vx = speed * math.cos(turret.angle), vy = speed * math.sin(turret.angle),
      })
    end)
  end,
  updateFixed = function(self, dt)
    local turret = self.state
    if Input.pressed("Space") then turret.sweep = -turret.sweep end
    turret.angle = turret.angle + turret.sweep * dt

    local flying = {}
    for _, shell in ipairs(turret.shells) do
      shell.vy = shell.vy - 400 * dt
      shell.x, shell.y = shell.x + shell.vx * dt, shell.y + shell.vy * dt
      if shell.y >= 0 then flying[#flying + 1] = shell else turret.landed = turret.landed + 1 end
    end
    turret.shells = flying
  end,
  update = function(self, dt) self.view.heat = self.view.heat * math.exp(-2 * dt) end,
}
