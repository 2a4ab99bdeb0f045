-- The conf.lua of the LÖVE adapter. It lays the game's files over the adapter's own, so that LÖVE
-- goes on to configure itself from the game's conf.lua.
local game = assert(os.getenv "RETICK_GAME")
local files = love.filesystem

-- The adapter has globals and modules of its own, as games reuse names such as `debug`.
local globals, modules, require_public = {}, {}, require
for name, value in pairs(_G) do globals[name] = value end
setfenv(1, globals)

function globals.require(name)
  if not name:find "^love_" then return require_public(name) end
  modules[name] = modules[name] or setfenv(assert(files.load(name .. ".lua")), globals)()
  return modules[name]
end

local link = require "love_protocol"
local play = require "love_play"
local stack = require "love_stack"
local sound = require "love_sound"
local trace = require "love_trace"
link.greet()

local function report_crash(message)
  local text = debug.traceback("Error: " .. tostring(message), 2)
  io.stderr:write((text:gsub("\n\t%[love [^\n]*", ""):gsub("\n\t%[C%][^\n]*", "")), "\n")
  if link.study then
    link.send("crash ", stack.innermost(), "\t", (tostring(message):gsub("^[^:]*:%d+: ", ""):gsub("%s+", " ")))
    link.flush()
  end
  link.exit(1)
end

-- LÖVE mounts a folder outside its sandbox only once that has been dropped on the window.
local function drop(folder)
  local ffi = require "ffi"
  ffi.cdef [[
    struct retick_drop { uint32_t type, time; char *file; char rest[40]; };
    char *retick_strdup(const char *) asm("SDL_strdup");
    int retick_push(struct retick_drop *) asm("SDL_PushEvent");
  ]]
  local SDL_DROPFILE = 0x1000
  local event = require "love.event"
  ffi.C.retick_push(ffi.new("struct retick_drop", SDL_DROPFILE, 0, ffi.C.retick_strdup(folder)))
  event.pump()
  event.clear()
end

local function mount_game()
  local file = assert(io.open(game, "rb"))
  local archive = file:read "*a"
  file:close()
  if archive then return files.mount(files.newFileData(archive, "game.love"), "") end
  drop(game)
  return files.mount(game, "")
end

local adapter = files.getSource()
local function game_has(name)
  return files.getRealDirectory(name) ~= adapter
end

-- LÖVE's own handler shows a screen and waits for ever.
love.errorhandler, love.errhand = report_crash, report_crash
local run_game = require "love_main"
function package.preload.main() run_game(report_crash) end

if not (mount_game() and game_has "main.lua") then
  io.stderr:write(game, " is not a LÖVE game: it has no main.lua at its top level\n")
  link.exit(2)
end

local folder, name = game:match "^(.*)/([^/]+)/*$"
files.setIdentity((name:gsub("%.love$", ""):gsub("%.", "_")), true)
files.getSource = function() return game end
files.getSourceBaseDirectory = function() return folder end
for index, argument in pairs(arg) do
  if argument == adapter then arg[index] = game end
end

if link.study or link.setting "trace"[1] then trace.install() end
if game_has "conf.lua" then xpcall(function() assert(files.load "conf.lua")() end, report_crash) end

-- A crash shows what was printed, and a verdict the notes.
local function warn(text)
  link.note(text)
  io.stderr:write(text, "\n")
end

local configure = love.conf
function love.conf(settings)
  if configure then xpcall(configure, report_crash, settings) end
  if love._version_major ~= 11 then
    warn(("this is LÖVE %d, and retick was tested only with LÖVE 11"):format(love._version_major))
  elseif (tonumber(tostring(settings.version):match "^%d+") or 0) > 11 then
    warn(("the game is made for LÖVE %s, but runs on LÖVE 11"):format(settings.version))
  end
  settings.version = love._version -- A mismatch would open a message box.
  sound.wanted, settings.modules.audio = settings.modules.audio, false -- It is simulated.
  local window = settings.window
  if window and link.playing then
    window.width, window.height = play.fix_window(window.width, window.height, window)
  elseif window then
    window.vsync, window.msaa = 0, 0
  end
end
