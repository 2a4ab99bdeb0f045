-- A sound that plays by the fake clock. Under `retick play` a real one is told what to do, and is never asked.
local clock = require "runtimes.lua.clock"
local stand_ins = require "engines.love.stand_ins"

local MOST_VOICES, STREAM_BUFFERS = 64, 8
local Source, new_source, states = stand_ins.class "Source"
local voices = {} -- The sources that are playing or paused.
local source = { methods = Source, states = states }

-- Takes the `kind`, the `channels`, the `rate`, and the `data` that has a duration; for a queue, the `bits` and
-- `most_buffers`. Under `play` there is also the `real` one.
function source.new(sound)
  return new_source { sound = sound, real = sound.real, position = 0, pitch = 1, looping = false, settings = {},
                      buffers = sound.kind == "queue" and {} or nil }
end

local function duration_of(state)
  if state.buffers then
    local total = 0
    for _, length in ipairs(state.buffers) do total = total + length end
    return total
  end
  state.sound.duration = state.sound.duration or state.sound.data:getDuration()
  return state.sound.duration
end

local function stop(self)
  local state = states[self]
  if not state.has_voice then return end
  for index = #voices, 1, -1 do
    if voices[index] == self then table.remove(voices, index) end
  end
  state.has_voice, state.since, state.position, state.buffers = false, nil, 0, state.buffers and {}
end

-- Brings a source up to the present.
local function state_of(self)
  local state = states[self] or stand_ins.expect("Source", self)
  if not state.since then return state end
  state.position, state.since = state.position + (clock.now - state.since) / 1e9 * state.pitch, clock.now
  while state.buffers and state.buffers[1] and state.position >= state.buffers[1] do
    state.position = state.position - table.remove(state.buffers, 1)
  end
  local duration = duration_of(state)
  if duration >= 0 and state.position >= duration then -- Under 0, it is not known.
    if state.looping and duration > 0 then state.position = state.position % duration else stop(self) end
  end
  return state
end

local function units_a_second(self, unit)
  if unit == "samples" then return states[self].sound.rate end
  return stand_ins.choice("time unit", "seconds samples", unit or "seconds") and 1
end

-- A new list of those that are playing or paused.
function source.with_voices()
  for index = #voices, 1, -1 do state_of(voices[index]) end
  return { unpack(voices) }
end

function Source:play()
  local state = state_of(self)
  if not state.has_voice then
    local is_crowded = #voices >= MOST_VOICES and #source.with_voices() >= MOST_VOICES
    if is_crowded or state.buffers and not state.buffers[1] then return false end
    voices[#voices + 1], state.has_voice = self, true
  end
  state.since = clock.now
  return true
end

function Source:clone()
  local state = state_of(self)
  local copy = source.new(state.sound)
  local new = states[copy]
  for name, values in pairs(state.settings) do new.settings[name] = values end
  new.pitch, new.looping, new.real = state.pitch, state.looping, state.real and state.real:clone()
  return copy
end

function Source:setPitch(pitch)
  pitch = stand_ins.float(pitch)
  local is_valid = pitch > 0 and pitch < math.huge
  if not is_valid then stand_ins.refuse "Pitch has to be non-zero, positive, finite number." end
  state_of(self).pitch = pitch
end

function Source:setLooping(looping)
  if state_of(self).buffers then stand_ins.refuse "Queueable Sources can not be looped." end
  states[self].looping = stand_ins.expect("boolean", looping)
end

function Source:seek(position, unit)
  if stand_ins.number(position) < 0 then stand_ins.refuse "can't seek to a negative position" end
  state_of(self).position = position / units_a_second(self, unit)
end

-- A SoundData may be followed by a length, or by an offset and a length. A pointer has those two, and its format.
function Source:queue(data, first, second, rate, bits, channels)
  local state = state_of(self)
  local sound, bytes = state.sound, second or first or data:getSize()
  if not state.buffers then stand_ins.refuse "Only queueable Sources can be queued with sound data." end
  if not rate then rate, bits, channels = data:getSampleRate(), data:getBitDepth(), data:getChannelCount() end
  if rate ~= sound.rate or bits ~= sound.bits or channels ~= sound.channels then
    stand_ins.refuse "Queued sound data must have same format as sound Source."
  end
  if bytes == 0 then return true end
  if #state.buffers == sound.most_buffers then return false end
  state.buffers[#state.buffers + 1] = bytes / (rate * bits / 8 * channels)
  return true
end

function Source:getFreeBufferCount()
  local state = state_of(self)
  if state.buffers then return state.sound.most_buffers - #state.buffers end
  return state.sound.kind == "stream" and not state.has_voice and STREAM_BUFFERS or 0
end

function Source:stop()
  state_of(self)
  stop(self)
end

function Source:pause() state_of(self).since = nil end
function Source:isPlaying() return state_of(self).since ~= nil end
function Source:isLooping() return state_of(self).looping end
function Source:getPitch() return state_of(self).pitch end
function Source:tell(unit) return state_of(self).position * units_a_second(self, unit) end
function Source:getDuration(unit) return duration_of(state_of(self)) * units_a_second(self, unit) end
function Source:getChannelCount() return state_of(self).sound.channels end
function Source:getType() return state_of(self).sound.kind end
Source.getChannels = Source.getChannelCount

function source.tell_real_ones()
  for name, simulated in pairs(Source) do
    if name:find "^set" or (" play pause stop seek queue "):find(" " .. name .. " ") then
      Source[name] = function(self, ...)
        local real = state_of(self).real
        if real then
          if name == "play" and not states[self].since and real:isPlaying() then real:stop() end -- It lags.
          pcall(real[name], real, ...)
        end
        return simulated(self, ...)
      end
    end
  end
end

return source
