-- Prints what a game can learn of its window, mouse and desktop. It waits for the focus.
io.stdout:setvbuf "line"
local window, mouse = love.window, love.mouse
local told = {}

local function fails(...) return not pcall(...) end

local function try_cursors()
  local hand, own = mouse.getSystemCursor "hand", mouse.newCursor(love.image.newImageData(8, 8), 1, 1)
  print(mouse.isCursorSupported(), mouse.getCursor(), hand == mouse.getSystemCursor "hand", type(hand))
  mouse.setCursor(own)
  print(hand:getType(), own:getType(), own:type(), own:typeOf "Object", mouse.getCursor() == own)
  mouse.setCursor()
  print(mouse.getCursor(), tostring(hand):match "^Cursor: 0x%x+$" ~= nil, own:release(), own:release())
  print(fails(mouse.getSystemCursor, "foot"), fails(mouse.setCursor, "hand"), fails(mouse.newCursor, "none.png"))
end

local function try_the_mouse()
  print(mouse.isVisible(), mouse.isGrabbed(), mouse.getRelativeMode(), mouse.isDown(1, 2), fails(mouse.isDown, "l"))
  mouse.setPosition(40.7, 50.2)
  print(mouse.getPosition())
  mouse.setVisible(false)
  mouse.setGrabbed(true)
  print(mouse.isVisible(), mouse.isGrabbed(), mouse.setRelativeMode(true), mouse.getRelativeMode())
  mouse.setRelativeMode(false)
  mouse.setGrabbed(false)
end

local function try_the_desktop()
  love.system.setClipboardText "kept"
  print(love.system.getClipboardText(), love.system.getOS(), love.system.hasBackgroundMusic(), #love.touch.getTouches())
  print(love.keyboard.getScancodeFromKey "w", love.keyboard.getKeyFromScancode "kp=", love.keyboard.hasScreenKeyboard())
  print(window.getDisplayCount(), window.getDPIScale(), window.toPixels(3), window.isDisplaySleepEnabled())
end

local function print_mode()
  local width, height, flags = window.getMode()
  local names = {}
  for name in pairs(flags) do names[#names + 1] = name end
  table.sort(names)
  print(width, height, flags.resizable, flags.borderless, flags.minwidth, flags.fullscreen, table.concat(names, " "))
  print(window.isMaximized(), window.isMinimized(), window.isVisible(), window.getFullscreen())
  print(love.graphics.getWidth(), love.graphics.getPixelHeight(), window.getSafeArea()) -- luacheck: ignore 143
end

local function try_modes()
  print_mode()
  print(window.setMode(320, 200, { resizable = true, minwidth = 100, x = 30, y = 40 }), window.getPosition())
  print_mode()
  print(window.updateMode(400, 300), window.updateMode { borderless = true })
  print_mode()
  print(fails(window.setMode, 10, 10, { shiny = true }), fails(window.setFullscreen, true, "wide"))
  window.close()
  print(window.isOpen(), window.hasFocus(), love.graphics.isActive(), window.setMode(64, 48))
  print_mode()
end

function love.focus(has) told.focus = has end
function love.mousefocus(has) told.mouse = has end
function love.visible(is) told.visible = is end

function love.load() print "ready" end

function love.update()
  if not (told.focus and told.mouse) then return end
  love.update = nil
  print(told.visible, window.hasFocus(), window.hasMouseFocus(), window.getTitle())
  try_cursors()
  try_the_mouse()
  try_the_desktop()
  try_modes()
  print "done"
  love.event.quit()
end
