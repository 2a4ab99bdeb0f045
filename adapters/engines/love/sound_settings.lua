-- The settings of sources and of the listener that only change what is heard. They are kept, and given back.
local source = require "engines.love.source"
local stand_ins = require "engines.love.stand_ins"

local MOST_SCENE_EFFECTS, MOST_SOURCE_EFFECTS = 64, 16
local FULL_TURN, LARGEST_FLOAT = stand_ins.float(2 * math.pi), 2 ^ 128 - 2 ^ 104
local DISTANCE_MODELS = "none inverse inverseclamped linear linearclamped exponent exponentclamped"
local EFFECTS = "reverb chorus distortion echo flanger ringmodulator compressor equalizer"
local FILTERS = "lowpass highpass bandpass"

-- Each has its first values. Those past the `needed` ones may be left out. One that is `spatial` is only for mono.
local OF_SOURCES = {
  Volume = { 1 }, VolumeLimits = { 0, 1 },
  Position = { 0, 0, 0, needed = 2, spatial = true }, Velocity = { 0, 0, 0, needed = 2, spatial = true },
  Direction = { 0, 0, 0, needed = 2, spatial = true },
  Cone = { FULL_TURN, FULL_TURN, 0, 1, needed = 2, spatial = true },
  AttenuationDistances = { 1, LARGEST_FLOAT, spatial = true }, Rolloff = { 1, spatial = true },
  AirAbsorption = { 0, spatial = true }, Relative = { false, spatial = true, getter = "isRelative" },
}
local OF_THE_LISTENER = {
  Volume = { 1 }, Position = { 0, 0, 0, needed = 2 }, Velocity = { 0, 0, 0, needed = 2 },
  Orientation = { 0, 0, -1, 0, 1, 0 }, DopplerScale = { 1 }, DistanceModel = { "inverseclamped" },
}

local settings = {}
local Source, scene_effects = source.methods, {}

local function checked(setting, ...)
  local values = { ... }
  if type(setting[1]) == "boolean" then return { stand_ins.expect("boolean", values[1]) } end
  if type(setting[1]) == "string" then return { stand_ins.choice("distance model", DISTANCE_MODELS, values[1]) } end
  for index, first in ipairs(setting) do
    values[index] = stand_ins.float(values[index] or index > (setting.needed or #setting) and first or nil)
  end
  return { unpack(values, 1, #setting) }
end

local function copy(parameters, into)
  into = into or {}
  for name, value in pairs(parameters) do into[name] = type(value) == "number" and stand_ins.float(value) or value end
  return into
end

local function typed(what, types, parameters)
  stand_ins.choice(what, types, stand_ins.expect("table", parameters).type)
  return copy(parameters)
end

local function names_in(effects)
  local names = {}
  for name in pairs(effects) do names[#names + 1] = name end
  table.sort(names)
  return names
end

-- Adds, changes or removes one. Returns whether that could be done.
local function set_effect(effects, most, name, effect)
  local is_possible = effects[name] ~= nil or effect ~= nil and #names_in(effects) < most
  if is_possible then effects[name] = effect end
  return is_possible
end

local function kept_by(self, setting)
  local state = source.states[self] or stand_ins.expect("Source", self)
  if setting and setting.spatial and state.sound.channels > 1 then
    stand_ins.refuse "This spatial audio functionality is only available for mono Sources."
  end
  return state.settings
end

for name, setting in pairs(OF_SOURCES) do
  Source["set" .. name] = function(self, ...) kept_by(self, setting)[name] = checked(setting, ...) end
  Source[setting.getter or "get" .. name] = function(self) return unpack(kept_by(self, setting)[name] or setting) end
end

function Source:setFilter(filter)
  kept_by(self).filter = filter and typed("filter type", FILTERS, filter)
  return true
end

function Source:getFilter(into)
  if kept_by(self).filter then return copy(kept_by(self).filter, into) end
end

-- An effect of a source is its filter, or an empty table. A clone shares the table of them, so that is replaced.
function Source:setEffect(name, filter)
  local effects = copy(kept_by(self).effects or {})
  kept_by(self).effects = effects
  if filter == false then return set_effect(effects, MOST_SOURCE_EFFECTS, name, nil) end
  filter = type(filter) == "table" and typed("filter type", FILTERS, filter) or {}
  return scene_effects[name] ~= nil and set_effect(effects, MOST_SOURCE_EFFECTS, name, filter)
end

function Source:getEffect(name, into)
  local filter = (kept_by(self).effects or {})[name]
  if filter and filter.type then return true, copy(filter, into) end
  return filter ~= nil
end

function Source:getActiveEffects() return names_in(kept_by(self).effects or {}) end

-- Adds the listener's to love.audio.
function settings.add_to(audio)
  for name, setting in pairs(OF_THE_LISTENER) do
    local values = setting
    audio["set" .. name] = function(...) values = checked(setting, ...) end
    audio["get" .. name] = function() return unpack(values) end
  end
  function audio.setEffect(name, effect)
    return set_effect(scene_effects, MOST_SCENE_EFFECTS, name, effect and typed("effect type", EFFECTS, effect) or nil)
  end
  function audio.getEffect(name, into)
    if scene_effects[name] then return copy(scene_effects[name], into) end
  end
  function audio.getActiveEffects() return names_in(scene_effects) end
  function audio.isEffectsSupported() return true end
  function audio.getMaxSceneEffects() return MOST_SCENE_EFFECTS end
  function audio.getMaxSourceEffects() return MOST_SOURCE_EFFECTS end
  function audio.setMixWithSystem() return false end
end

return settings
