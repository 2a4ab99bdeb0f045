-- A love.audio that follows the fake clock. The real one's threads would keep time of their own, and
-- would not survive a fork. Under `retick play` it is told what to do, and is never asked.
local ffi = require "ffi"
local clock = require "runtimes.lua.clock"
local link = require "runtimes.lua.protocol"

local MOST_PLAYING = 64
local sound = {}
local speaker -- The real love.audio, if there is one.
local states = setmetatable({}, { __mode = "k" }) -- By source, which is userdata as the real one is.
local playing = {}
local template = newproxy(true)
local Source = getmetatable(template) -- Libraries look for the methods there.
Source.__index = Source

-- Settings that are only kept, with what they are at first.
local SOURCE_SETTINGS = {
  Volume = { 1 }, VolumeLimits = { 0, 1 }, Position = { 0, 0, 0 }, Velocity = { 0, 0, 0 }, Direction = { 0, 0, 0 },
  Cone = { 2 * math.pi, 2 * math.pi, 0, 1 }, AttenuationDistances = { 1, math.huge }, Rolloff = { 1 },
  AirAbsorption = { 0 }, Relative = { false }, Filter = {}, Effect = {},
}
local LISTENER_SETTINGS = {
  Volume = { 1 }, Position = { 0, 0, 0 }, Velocity = { 0, 0, 0 }, Orientation = { 0, 0, -1, 0, 1, 0 },
  DistanceModel = { "inverseclamped" }, DopplerScale = { 1 }, MixWithSystem = {}, Effect = {},
}

-- LÖVE keeps its numbers as floats.
local function kept(...)
  local values = { ... }
  for index, value in ipairs(values) do
    if type(value) == "number" then values[index] = tonumber(ffi.new("float", value)) end
  end
  return values
end

local function new_source(data, kind)
  local source = newproxy(template)
  states[source] = { data = data, kind = kind, position = 0, pitch = 1, looping = false, settings = {} }
  return source
end

local function duration_of(state)
  if state.buffers then
    local total = 0
    for _, length in ipairs(state.buffers) do total = total + length end
    return total
  end
  state.duration = state.duration or state.data:getDuration()
  return state.duration
end

local function halt(source)
  states[source].since = nil
  for index = #playing, 1, -1 do
    if playing[index] == source then table.remove(playing, index) end
  end
end

local function rewind(source)
  halt(source)
  states[source].position, states[source].buffers = 0, states[source].buffers and {}
end

-- Brings a source up to the present.
local function state_of(source)
  local state = states[source]
  if not state.since then return state end
  state.position, state.since = state.position + (clock.now - state.since) / 1e9 * state.pitch, clock.now
  while state.buffers and state.buffers[1] and state.position >= state.buffers[1] do
    state.position = state.position - table.remove(state.buffers, 1)
  end
  local duration = duration_of(state)
  if duration >= 0 and state.position >= duration then -- Under 0, it is not known.
    if state.looping and duration > 0 then state.position = state.position % duration else rewind(source) end
  end
  return state
end

local function samples_in(state, unit)
  return unit == "samples" and (state.rate or state.data:getSampleRate()) or 1
end

local function active()
  local sources = {}
  for _, source in ipairs { unpack(playing) } do
    if source:isPlaying() then sources[#sources + 1] = source end
  end
  return sources
end

function Source:play()
  local state = state_of(self)
  if state.since then return true end
  if #playing >= MOST_PLAYING and #active() >= MOST_PLAYING or state.buffers and not state.buffers[1] then
    return false
  end
  playing[#playing + 1], state.since = self, clock.now
  return true
end

function Source:pause()
  state_of(self)
  halt(self)
end

function Source:clone()
  local copy, state = new_source(), states[self]
  for name, value in pairs(state) do states[copy][name] = name ~= "settings" and value or states[copy][name] end
  for name, values in pairs(state.settings) do states[copy].settings[name] = values end
  states[copy].looping, states[copy].real = state.looping, state.real and state.real:clone()
  rewind(copy)
  return copy
end

function Source:setPitch(pitch)
  if not (pitch > 0 and pitch < math.huge) then error("Pitch has to be non-zero, positive, finite number.", 2) end
  state_of(self).pitch = kept(pitch)[1]
end

function Source:seek(position, unit)
  if position < 0 then error("can't seek to a negative position", 2) end
  state_of(self).position = position / samples_in(states[self], unit)
end

function Source:queue(data, ...)
  local state, numbers = state_of(self), { ... }
  if not state.buffers then error("Only queueable Sources can be queued with sound data.", 2) end
  if #state.buffers == state.most_buffers then return false end
  local bytes = numbers[#numbers > 1 and 2 or 1] or data:getSize()
  state.buffers[#state.buffers + 1] = bytes / state.bytes_a_second
  return true
end

function Source:getFreeBufferCount()
  local state = state_of(self)
  return state.buffers and state.most_buffers - #state.buffers or 0
end

Source.stop = rewind
function Source:isPlaying() return state_of(self).since ~= nil end
function Source:setLooping(looping) state_of(self).looping = looping end
function Source:isLooping() return states[self].looping end
function Source:getPitch() return states[self].pitch end
function Source:tell(unit) return state_of(self).position * samples_in(states[self], unit) end
function Source:getDuration(unit) return duration_of(states[self]) * samples_in(states[self], unit) end
function Source:getChannelCount() return states[self].channels or states[self].data:getChannelCount() end
function Source:getType() return states[self].kind end
function Source:getActiveEffects() return {} end
function Source:release() return true end
function Source:type() return "Source" end
function Source:typeOf(name) return name == "Source" or name == "Object" end

for name, first in pairs(SOURCE_SETTINGS) do
  Source["set" .. name] = function(self, ...) states[self].settings[name] = kept(...) end
  Source["get" .. name] = function(self) return unpack(states[self].settings[name] or first) end
end
Source.isRelative = Source.getRelative

local function tell_the_speaker()
  for name, simulated in pairs(Source) do
    if name:find "^set" or (" play pause stop seek queue "):find(" " .. name .. " ") then
      Source[name] = function(self, ...)
        local real = states[self].real
        if real then
          if name == "play" and not state_of(self).since and real:isPlaying() then real:stop() end -- It lags.
          pcall(real[name], real, ...)
        end
        return simulated(self, ...)
      end
    end
  end
end

-- Makes a function that takes sources, or a list of them, or else all that are playing.
local function on_each(action)
  local act = Source[action] -- The game may replace the method.
  return function(first, ...)
    local sources = type(first) == "table" and first or first and { first, ... } or active()
    local all_began = true
    for _, source in ipairs(sources) do all_began = act(source) and all_began end
    if action == "play" then return all_began end
    if action == "pause" and not first then return sources end
  end
end

function sound.install()
  if not sound.wanted then return end
  if link.playing and pcall(require, "love.audio") then
    speaker = love.audio
    tell_the_speaker()
  end
  local audio = { play = on_each "play", pause = on_each "pause", stop = on_each "stop" }
  function audio.newSource(data, kind)
    local decoded = type(data) == "userdata" and data:typeOf "SoundData"
    if not (decoded or type(data) == "userdata" and data:typeOf "Decoder") then data = love.sound.newDecoder(data) end
    local source = new_source(data, decoded and "static" or kind or "stream")
    states[source].real = speaker and speaker.newSource(decoded and data or data:clone(), source:getType())
    return source
  end
  function audio.newQueueableSource(rate, bits, channels, buffers)
    local source = new_source(nil, "queue")
    local state = states[source]
    state.rate, state.channels, state.bytes_a_second = rate, channels, rate * bits / 8 * channels
    state.buffers, state.most_buffers = {}, buffers and buffers >= 1 and math.min(buffers, 64) or 8
    state.real = speaker and speaker.newQueueableSource(rate, bits, channels, buffers)
    return source
  end
  function audio.getActiveSourceCount() return #active() end
  function audio.isEffectsSupported() return false end
  function audio.getMaxSceneEffects() return 0 end
  function audio.getActiveEffects() return {} end
  audio.getSourceCount, audio.getMaxSourceEffects = audio.getActiveSourceCount, audio.getMaxSceneEffects
  audio.getRecordingDevices = audio.getActiveEffects
  for name, values in pairs(LISTENER_SETTINGS) do
    audio["set" .. name] = function(...)
      values = kept(...)
      if speaker then pcall(speaker["set" .. name], ...) end
    end
    audio["get" .. name] = function() return unpack(values) end
  end
  love.audio, package.loaded["love.audio"] = audio, audio
end

return sound
