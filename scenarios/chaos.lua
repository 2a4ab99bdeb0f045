-- A test of retick itself: 100,000 ticks of kicked rotors, in which an error of one bit doubles
-- every tick or so. It leans on each part of Lua that usually varies between machines, and its one
-- golden holds on all of them.
scenario { tickRate = 1000, duration = 100, maxDt = false, runs = { 1 }, seed = 42 }

local TURN = 2 * math.pi

system "rotors" {
  state = {
    north = { angle = 0.1, spin = 0 },
    east = { angle = 1.3, spin = 0 },
    south = { angle = 2.9, spin = 0 },
    west = { angle = 4.2, spin = 0 },
  },
  updateFixed = function(self)
    local order = {}
    for _, rotor in pairs(self.state) do order[#order + 1] = rotor end
    table.sort(order, function(a, b) return a.angle // 2 < b.angle // 2 end) -- with many ties

    local push = math.random()
    for _, rotor in ipairs(order) do
      rotor.spin = (rotor.spin + 5 * math.sin(rotor.angle) + push) % TURN
      rotor.angle = (rotor.angle + rotor.spin) % TURN
      push = math.exp(-rotor.spin) + rotor.angle ^ 0.7
    end
  end,
}
