-- Which parts of the adapter change which of LÖVE's modules. A game may switch any off, and may load one later.
local libraries = require "runtimes.lua.libraries"
local link = require "runtimes.lua.protocol"
local audio = require "engines.love.audio"
local draw_order = require "engines.love.draw_order"
local drawing = require "engines.love.drawing"
local frames = require "engines.love.frames"
local gamepad = require "engines.love.gamepad"
local keyboard = require "engines.love.keyboard"
local mouse = require "engines.love.mouse"
local physics = require "engines.love.physics"
local picture = require "engines.love.picture"
local pixels = require "engines.love.pixels"
local play = require "engines.love.play"
local random = require "engines.love.random"
local screenshots = require "engines.love.screenshots"
local system = require "engines.love.system"
local threads = require "engines.love.threads"
local video = require "engines.love.video"
local window = require "engines.love.window"

local FOR_A_PLAYER = {
  event = { play.listen_to },
  joystick = { play.find_gamepad },
  window = { play.check_display },
}

local ALWAYS = {
  event = { frames.install_event },
  graphics = { frames.install_graphics, drawing.install, pixels.install, screenshots.install,
               physics.install_particles, video.install_videos },
  joystick = { gamepad.install },
  keyboard = { keyboard.install },
  math = { random.install },
  mouse = { mouse.install },
  physics = { physics.install },
  system = { system.install },
  thread = { threads.install },
  timer = { frames.install_timer },
  video = { video.install_streams },
  window = { window.install },
}

local function add(parts)
  for name, changes in pairs(parts) do
    for _, change in ipairs(changes) do libraries.on_load("love." .. name, change) end
  end
end

return function()
  picture.recording = link.setting "picture"[1] ~= nil
  window.is_shown = link.playing or link.setting "pixels"[1] ~= nil
  package.preload["love.audio"] = audio.open
  if link.playing then add(FOR_A_PLAYER) end
  add(ALWAYS)
  if link.study or picture.recording then add { graphics = { picture.install } } end
  if picture.recording then add { graphics = { draw_order.install } } end
end
