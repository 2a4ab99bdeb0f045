-- Runs in place of the game's conf.lua, and has the adapter installed before the game's main.lua runs.
local probes = require "runtimes.lua.probes"
local link = require "runtimes.lua.protocol"
local session = require "runtimes.lua.session"
local trace = require "runtimes.lua.trace"
local files = require "engines.love.files"
local install = require "engines.love.install"
local play = require "engines.love.play"
local roots = require "engines.love.roots"
local sound = require "engines.love.sound"

local function run_file(name)
  return (select(2, xpcall(function() return assert(love.filesystem.load(name .. ".lua"))(name) end, session.crash)))
end

local function check_version(wanted)
  if love._version_major ~= 11 then
    link.warn(("this is LÖVE %d, and retick was tested only with LÖVE 11"):format(love._version_major))
  elseif (tonumber(tostring(wanted):match "^%d+") or 0) > 11 then
    link.warn(("the game is made for LÖVE %s, but runs on LÖVE 11"):format(wanted))
  end
end

local function adjust(settings)
  check_version(settings.version)
  settings.version = love._version -- A mismatch would open a message box.
  sound.wanted, settings.modules.audio = settings.modules.audio, false -- It is simulated.
  local window = settings.window
  if window and link.playing then
    window.width, window.height = play.fix_window(window.width, window.height, window)
  elseif window then
    window.vsync, window.msaa = 0, 0
  end
end

session.open "love"
love.errorhandler, love.errhand = session.crash, session.crash -- LÖVE's own shows a screen and waits for ever.
if trace.is_installed then probes.add_to_loader(love.filesystem, "load") end

local game = assert(os.getenv "RETICK_GAME")
if not files.install(game) then
  io.stderr:write(game, " is not a LÖVE game: it has no main.lua at its top level\n")
  link.exit(2)
end

local conf = files.game_has "conf.lua" and run_file "conf" or nil
local configure = love.conf
function love.conf(settings)
  if configure then xpcall(configure, session.crash, settings) end
  adjust(settings)
end

function package.preload.main()
  install()
  run_file "main"
  love.errorhandler = session.crash
  roots.follow_main_loop()
end

return conf
