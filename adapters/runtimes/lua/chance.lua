-- Seeds every random generator from the scenario's seed, and counts the numbers drawn.
local clock = require "runtimes.lua.clock"
local digest = require "runtimes.lua.digest"
local link = require "runtimes.lua.protocol"
local stack = require "runtimes.lua.stack"

local chance = { naming_sites = false }
chance.new_dice = nil -- The engine's maker of generators, from two numbers. Each has the methods that are counted.
local rolled, own_dice = {}, nil -- By site.
local seed_of_all -- Once every site is to have dice of its own.
local seed, per_frame
local draws, draws_sent, seeds_given = 0, 0, 0
local seeders = {}

local function is_from_clock(value)
  local now = clock.now / 1e9
  for _, scale in ipairs { 1, 1e3, 1e6 } do
    if math.abs(value / scale - clock.EPOCH - now) <= 1 then return true end
    if now > 0 and math.abs(value - now * scale) < 1e-6 * scale then return true end
  end
  return false
end

-- Wraps a function that takes a seed.
function chance.reseeded(take_seed)
  return function(value, ...)
    if type(value) ~= "number" or not is_from_clock(value) then
      if value == nil then return take_seed() end
      return take_seed(value, ...)
    end
    -- A game that seeds itself twice expects two different streams.
    seeds_given = seeds_given + 1
    return take_seed(seed + seeds_given * 2 ^ 32)
  end
end

local function give_dice(number, site)
  own_dice[site] = chance.new_dice(digest(site), number)
  return own_dice[site]
end

-- Wraps a function that draws a number.
function chance.counted(draw, method)
  return function(...)
    draws = draws + 1
    local site = (chance.naming_sites or own_dice) and stack.innermost_call()
    if chance.naming_sites then rolled[site] = true end
    local own = own_dice and (own_dice[site] or seed_of_all and give_dice(seed_of_all, site))
    if own then return own[method](own, ...) end
    return draw(...)
  end
end

-- Takes the function that seeds a generator.
function chance.add_seeder(set_seed)
  seeders[#seeders + 1] = set_seed
  set_seed(seed)
end

function chance.read_settings()
  seed = math.abs(tonumber(link.setting "seed"[1]))
  per_frame = link.setting "random"[1] == "perFrame"
end

function chance.install()
  chance.add_seeder(math.randomseed)
  math.random, math.randomseed = chance.counted(math.random, "random"), chance.reseeded(math.randomseed)
end

function chance.reseed(argument)
  local number, site = argument:match "^(%d+) ?(.*)$"
  number = tonumber(number)
  if site == "" or site == "*" then
    for _, set_seed in ipairs(seeders) do set_seed(number) end
  end
  if site == "" or not chance.new_dice then return end
  if site == "*" then
    seed_of_all, own_dice = number, {}
  else
    own_dice = own_dice or {}
    give_dice(number, site)
  end
end

function chance.start_frame(frame_end)
  if not per_frame then return end
  for _, set_seed in ipairs(seeders) do set_seed(seed + tonumber(frame_end)) end
end

function chance.send_draws()
  local sites = {}
  for site in pairs(rolled) do sites[#sites + 1] = site end
  table.sort(sites)
  for _, site in ipairs(sites) do link.send("rolled ", site) end
  rolled = {}
  if draws ~= draws_sent then link.send("draws ", draws) end
  draws_sent = draws
end

return chance
