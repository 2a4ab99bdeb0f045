-- What there is to cover: the game's functions, and the keys that it names.
local input = require "love_input"
local link = require "love_protocol"
local probes = require "love_probes"
local util = require "jit.util"

local cover = {}
local first_function

local CODES = "Space Escape Tab Backspace Enter NumpadEnter ShiftLeft ShiftRight ControlLeft ControlRight AltLeft " ..
  "ArrowUp ArrowDown ArrowLeft ArrowRight" .. ("ABCDEFGHIJKLMNOPQRSTUVWXYZ"):gsub(".", " Key%0") ..
  ("0123456789"):gsub(".", " Digit%0")

-- A file counts once it has been loaded, by whatever means, unless that was for the game's conf.lua.
function cover.install()
  first_function = #probes.functions + 1
end

local function send_functions(path, text, fn)
  local info, lines, listed = util.funcinfo(fn), {}, {}
  for place = 1, info.bytecodes - 1 do
    local line = util.funcinfo(fn, place).currentline
    -- The return at its end runs only if no other does.
    if not listed[line] and (line ~= info.lastlinedefined or line == info.linedefined) then
      listed[line], lines[#lines + 1] = true, line
    end
  end
  local head = text[info.linedefined] or ""
  local name = head:match "function%s+([%w_.:]+)" or head:match "([%w_.]+)%s*=%s*function" or "function"
  link.send("function ", path, ":", info.linedefined, "\t", name, "\t", table.concat(lines, " "))
  for index = 1, info.children and info.gcconsts or 0 do
    local constant = util.funck(fn, -index)
    if type(constant) == "proto" then send_functions(path, text, constant) end
  end
end

function cover.list()
  local loaded, files, named = {}, {}, {}
  for index = first_function, #probes.functions do loaded[probes.functions[index].path] = true end
  for path in pairs(loaded) do files[#files + 1] = path end
  table.sort(files)
  for _, path in ipairs(files) do
    local source, text = love.filesystem.read(path), {}
    local chunk = source and loadstring(source)
    if chunk then
      for line in (source .. "\n"):gmatch "([^\n]*)\n" do text[#text + 1] = line end
      for word in source:gmatch "[\"'](%w+)[\"']" do named[word] = true end
      for word in source:gmatch "[.](%a%a+)" do named[word] = true end
      send_functions(path, text, chunk)
    end
  end
  for code in CODES:gmatch "%S+" do
    if named[input.key_name(code)] then link.send("key ", code) end
  end
end

return cover
