-- A window with the focus, on a desktop that is the same for a player and for a replay. The real window only takes
-- its size from this one.
local ffi = require "ffi"
local link = require "runtimes.lua.protocol"
local stand_ins = require "engines.love.stand_ins"

ffi.cdef [[
  void *retick_current_window(void) asm("SDL_GL_GetCurrentWindow");
  void retick_set_window_size(void *, int, int) asm("SDL_SetWindowSize");
]]

local DESKTOP_WIDTH, DESKTOP_HEIGHT, REFRESH_RATE = 1024, 768, 60
local DEFAULTS = {
  fullscreen = false, fullscreentype = "desktop", vsync = 1, msaa = 0, stencil = true, depth = 0, resizable = false,
  minwidth = 1, minheight = 1, borderless = false, centered = true, display = 1, highdpi = false, usedpiscale = true,
  refreshrate = REFRESH_RATE, x = 0, y = 0,
}

local window = { is_shown = false } -- Somebody will see its pixels.
local real, fake = {}, {}
local width, height, flags = 800, 600, DEFAULTS -- Its size is the one that it has when it is not enlarged.
local is_maximized, is_minimized = false, false

local function merged(base, changes)
  local all = {}
  for name, value in pairs(base) do all[name] = value end
  for name, value in pairs(changes or {}) do
    local is_known = DEFAULTS[name] ~= nil or love._version_major > 11
    if not is_known then stand_ins.refuse("Invalid window setting '%s'", tostring(name)) end
    all[name] = value
  end
  stand_ins.choice("fullscreen type", "desktop exclusive", all.fullscreentype)
  all.vsync = tonumber(all.vsync) or all.vsync and 1 or 0
  all.display, all.refreshrate = 1, REFRESH_RATE
  return all
end

local function size()
  if flags.fullscreen or is_maximized then return DESKTOP_WIDTH, DESKTOP_HEIGHT end
  return width, height
end

local function tell(...)
  if love.event then love.event.push(...) end
end

-- The real setMode makes a new OpenGL context, which is slow, and which a fork cannot do. A new size is enough
-- for a window that nobody sees.
local function resize_real_window()
  local across, down = size()
  if real.isOpen() and not window.is_shown then
    ffi.C.retick_set_window_size(ffi.C.retick_current_window(), across, down)
    return real.getMode() ~= nil -- This is when LÖVE notices.
  end
  local plain = { stencil = flags.stencil, depth = flags.depth, vsync = 0 }
  for _, name in ipairs(link.playing and { "vsync", "msaa", "borderless" } or {}) do plain[name] = flags[name] end
  return real.setMode(across, down, plain)
end

local function side(length, least, desktop)
  length = math.floor(stand_ins.number(length))
  return length == 0 and desktop or math.max(length, least)
end

local function set_mode(across, down, base, changes)
  local was_open = real.isOpen()
  flags = merged(base, changes)
  width, height = side(across, flags.minwidth, DESKTOP_WIDTH), side(down, flags.minheight, DESKTOP_HEIGHT)
  is_maximized, is_minimized = false, false
  if not (changes and (changes.x or changes.y)) then
    flags.x, flags.y = math.modf((DESKTOP_WIDTH - width) / 2), (math.modf((DESKTOP_HEIGHT - height) / 2))
  end
  if not resize_real_window() then return false end
  for _, event in ipairs(was_open and {} or { "visible", "mousefocus", "focus" }) do tell(event, true) end
  return true
end

-- For a change of size that the desktop makes, of which the game is told.
local function reshape(fullscreen, maximized)
  local old_width, old_height = size()
  flags, is_maximized = merged(flags, { fullscreen = fullscreen }), maximized
  local across, down = size()
  if across == old_width and down == old_height then return end
  resize_real_window()
  tell("resize", across, down)
end

function fake.setMode(across, down, changes) return set_mode(across, down, DEFAULTS, changes) end

function fake.updateMode(across, down, changes)
  if type(across) == "table" then return set_mode(width, height, flags, across) end
  return set_mode(across, down, flags, changes)
end

function fake.getMode(into)
  into = type(into) == "table" and into or {}
  for name, value in pairs(flags) do into[name] = value end
  into.x, into.y = fake.getPosition()
  local across, down = size()
  return across, down, into
end

function fake.setFullscreen(on, kind)
  if not real.isOpen() then return false end
  flags = merged(flags, { fullscreentype = kind })
  reshape(stand_ins.expect("boolean", on), is_maximized)
  return true
end

function fake.getPosition()
  if flags.fullscreen or is_maximized then return 0, 0, 1 end
  return flags.x, flags.y, 1
end

function fake.setPosition(x, y)
  flags = merged(flags, { x = math.floor(stand_ins.number(x)), y = math.floor(stand_ins.number(y)) })
end

function fake.setVSync(vsync)
  if link.playing then real.setVSync(vsync) end
  flags = merged(flags, { vsync = vsync })
end

function fake.restore()
  if is_minimized then is_minimized = false else reshape(flags.fullscreen, false) end
end

function fake.maximize() reshape(flags.fullscreen, flags.resizable) end
function fake.minimize() is_minimized = true end
function fake.isMaximized() return is_maximized end
function fake.isMinimized() return is_minimized end
function fake.getFullscreen() return flags.fullscreen, flags.fullscreentype end
function fake.getVSync() return flags.vsync end
function fake.getDisplayCount() return 1 end
function fake.getDesktopDimensions() return DESKTOP_WIDTH, DESKTOP_HEIGHT end
function fake.getFullscreenModes() return { { width = DESKTOP_WIDTH, height = DESKTOP_HEIGHT } } end
function fake.hasFocus() return real.isOpen() end
fake.hasMouseFocus = fake.hasFocus

-- The player presses Enter at once.
function fake.showMessageBox(_, _, buttons) return type(buttons) ~= "table" or buttons.enterbutton or 1 end

function window.install(module)
  for name, original in pairs(module) do real[name], module[name] = original, fake[name] or original end
end

return window
