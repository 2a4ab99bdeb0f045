-- Videos that play by the fake clock. The real stream keeps real time, so only a player's is started.
local ffi = require "ffi"
local clock = require "runtimes.lua.clock"
local link = require "runtimes.lua.protocol"

local video = {}
local weak = { __mode = "k" }
-- By stream: what keeps its time, which is a source or a stopwatch; and its length. By video: its sound.
local timekeepers, durations, sounds = setmetatable({}, weak), setmetatable({}, weak), setmetatable({}, weak)

local Stopwatch = {}
Stopwatch.__index = Stopwatch
function Stopwatch:tell() return self.position + (self.since and (clock.now - self.since) / 1e9 or 0) end
function Stopwatch:isPlaying() return self.since ~= nil end
function Stopwatch:play() self.since = self.since or clock.now end
function Stopwatch:pause() self.position, self.since = self:tell(), nil end
function Stopwatch:seek(position) self.position, self.since = position, self.since and clock.now end

local function new_stopwatch(position, is_playing)
  return setmetatable({ position = position, since = is_playing and clock.now or nil }, Stopwatch)
end

local function timekeeper_of(stream)
  timekeepers[stream] = timekeepers[stream] or new_stopwatch(0, false)
  return timekeepers[stream]
end

-- Each page of an Ogg file has its stream's serial at byte 14, and a position at 6. Theora's first page gives the
-- frame rate, and how a position is split into two counts of frames.
local function read_duration(path)
  local file = love.filesystem.read(path)
  local function big_endian(at)
    local a, b, c, d = file:byte(at, at + 3)
    return ((a * 256 + b) * 256 + c) * 256 + d
  end
  local page, serial, rate, split, frames = 1, nil, 1, 1, 0
  while file:sub(page, page + 3) == "OggS" and page + 26 < #file do
    local body, size = page + 27 + file:byte(page + 26), 0
    for at = page + 27, math.min(body - 1, #file) do size = size + file:byte(at) end
    if file:sub(body, body + 6) == "\128theora" then
      serial, rate = file:sub(page + 14, page + 17), big_endian(body + 22) / big_endian(body + 26)
      split = 2 ^ (math.floor(big_endian(body + 38) / 32) % 32)
    elseif file:sub(page + 14, page + 17) == serial then
      local position = tonumber(ffi.cast("int64_t *", ffi.cast("const char *", file) + page + 5)[0])
      frames = position > 0 and math.floor(position / split) + position % split or frames
    end
    page = body + size
  end
  return frames / rate
end

function video.install_streams()
  local Stream = debug.getregistry().VideoStream
  for _, name in ipairs { "play", "pause", "seek" } do
    local real = Stream[name]
    Stream[name] = function(self, ...)
      if link.playing then real(self, ...) end
      local timekeeper = timekeeper_of(self)
      timekeeper[name](timekeeper, ...)
    end
  end
  function Stream:rewind() self:seek(0) end
  function Stream:tell() return timekeeper_of(self):tell() end
  function Stream:isPlaying()
    durations[self] = durations[self] or read_duration(self:getFilename())
    return timekeeper_of(self):isPlaying() and self:tell() < durations[self]
  end
  function Stream:setSync(other)
    local old = timekeeper_of(self)
    timekeepers[self] = other and (other:typeOf "Source" and other or timekeeper_of(other)) or
      new_stopwatch(old:tell(), old:isPlaying())
  end
end

function video.install_videos()
  local Video = debug.getregistry().Video
  function Video:_setSource(sound) sounds[self] = sound end
  function Video:getSource() return sounds[self] end
end

return video
