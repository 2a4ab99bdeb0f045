-- The generators of love.math.
local chance = require "runtimes.lua.chance"

local random = {}

function random.install(module)
  chance.add_seeder(module.setRandomSeed)
  chance.new_dice = module.newRandomGenerator
  for _, name in ipairs { "random", "randomNormal" } do module[name] = chance.counted(module[name], name) end
  for _, name in ipairs { "setRandomSeed", "newRandomGenerator" } do module[name] = chance.reseeded(module[name]) end
end

return random
