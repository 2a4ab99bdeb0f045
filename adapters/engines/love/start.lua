-- Runs in place of the game's conf.lua, and again in place of its main.lua.
local link = require "runtimes.lua.protocol"
local conversation = require "runtimes.lua.conversation"
local sources = require "runtimes.lua.sources"
local drawing = require "engines.love.drawing"
local files = require "engines.love.files"
local frames = require "engines.love.frames"
local input = require "engines.love.input"
local install = require "engines.love.install"
local keyboard = require "engines.love.keyboard"
local picture = require "engines.love.picture"
local pixels = require "engines.love.pixels"
local play = require "engines.love.play"
local roots = require "engines.love.roots"

local engine = { deliver = input.deliver, send_picture = picture.send, keys_among = keyboard.keys_among }

function engine.record_picture(on) picture.recording = on end

function engine.on_frame_end()
  love.errorhandler = conversation.crash -- The game may have put in its own.
  pixels.look_up_reader()
  drawing.has_loaded = true
  if link.playing then play.wait() end
end

local function run_file(name)
  local function run() return assert(love.filesystem.load(name .. ".lua"))(name) end
  return (select(2, xpcall(run, conversation.crash)))
end

local function check_version(wanted)
  if love._version_major ~= 11 then
    link.warn(("this is LÖVE %d, and retick was tested only with LÖVE 11"):format(love._version_major))
  elseif (tonumber(tostring(wanted):match "^%d+") or 0) > 11 then
    link.warn(("the game is made for LÖVE %s, but runs on LÖVE 11"):format(wanted))
  end
end

conversation.open("love", engine)
-- LÖVE's own handler shows a screen and waits for ever.
love.errorhandler, love.errhand = conversation.crash, conversation.crash
sources.on_load(drawing.look_for_readers)

local game = assert(os.getenv "RETICK_GAME")
if not files.install(game) then
  io.stderr:write(game, " is not a LÖVE game: it has no main.lua at its top level\n")
  link.exit(2)
end

install()
local conf = files.game_has "conf.lua" and run_file "conf" or nil
local configure = love.conf
function love.conf(settings)
  if configure then xpcall(configure, conversation.crash, settings) end
  check_version(settings.version)
  settings.version = love._version -- A mismatch would open a message box.
end

function package.preload.main()
  picture.follow_title()
  roots.install()
  conversation.start()
  frames.has_game = true
  run_file "main"
  love.errorhandler = conversation.crash
  roots.follow_main_loop()
end

return conf
