-- A love.audio that follows the fake clock. The real one's threads would keep time of their own, and
-- would not survive a fork.
local link = require "runtimes.lua.protocol"
local sound_settings = require "engines.love.sound_settings"
local source = require "engines.love.source"
local stand_ins = require "engines.love.stand_ins"

local USUAL_BUFFERS, MOST_BUFFERS = 8, 64
local open_real = package.preload["love.audio"]
local audio, module = {}, {}
local speaker -- The real module, under `retick play`.
local Source = {} -- The methods as they are before the game can replace them.

local function real_module()
  local own, real = love.audio, open_real "love.audio"
  love.audio = own
  return real
end

function module.newSource(data, kind)
  if stand_ins.is(data, "SoundData") then
    kind = "static"
  elseif stand_ins.is(data, "Decoder") then
    kind = "stream"
  else
    stand_ins.choice("source type", "static stream", kind)
    data = love.sound.newDecoder(data)
  end
  local real = speaker and speaker.newSource(data:typeOf "Decoder" and data:clone() or data, kind)
  return source.new { kind = kind, data = data, channels = data:getChannelCount(), rate = data:getSampleRate(),
                      real = real }
end

function module.newQueueableSource(rate, bits, channels, buffers)
  local most = buffers and buffers >= 1 and math.min(buffers, MOST_BUFFERS) or USUAL_BUFFERS
  return source.new { kind = "queue", rate = rate, bits = bits, channels = channels, most_buffers = most,
                      real = speaker and speaker.newQueueableSource(rate, bits, channels, buffers) }
end

-- These take sources, or a list of them.
local function listed(first, ...)
  return type(first) == "table" and first or { first or stand_ins.expect("Source", first), ... }
end

function module.play(...)
  local all_began = true
  for _, one in ipairs(listed(...)) do all_began = Source.play(one) and all_began end
  return all_began
end

function module.stop(...)
  for _, one in ipairs(select("#", ...) > 0 and listed(...) or source.with_voices()) do Source.stop(one) end
end

function module.pause(...)
  local is_for_all, paused = select("#", ...) == 0, {}
  for _, one in ipairs(is_for_all and source.with_voices() or listed(...)) do
    paused[#paused + 1] = Source.isPlaying(one) and one or nil
    Source.pause(one)
  end
  if is_for_all then return paused end
end

function module.getActiveSourceCount() return #source.with_voices() end
function module.getRecordingDevices() return {} end
module.getSourceCount = module.getActiveSourceCount
sound_settings.add_to(module)

local function tell_the_speaker()
  source.tell_real_ones()
  for name, simulated in pairs(module) do
    if name:find "^set" then
      module[name] = function(...)
        pcall(speaker[name], ...)
        return simulated(...)
      end
    end
  end
end

-- Takes the place of the real module's loader.
function audio.open()
  if link.playing then
    speaker = real_module()
    tell_the_speaker()
  end
  for name, method in pairs(source.methods) do Source[name] = method end
  love.audio = module
  return module
end

-- A thread gets the real module. Its sources outlive it only if the main thread has that module too.
function audio.expect_threads()
  if love.audio and not debug.getregistry().Source then real_module() end
end

-- Takes any value, and returns it, or a simulated source in place of a real one.
function audio.adopt(value)
  local Real = debug.getregistry().Source
  if not Real or getmetatable(value) ~= Real then return value end
  if value:getType() == "queue" then return value end
  return source.new { kind = value:getType(), data = value, channels = value:getChannelCount(),
                      rate = value:getDuration "samples" / value:getDuration(), real = speaker and value }
end

return audio
