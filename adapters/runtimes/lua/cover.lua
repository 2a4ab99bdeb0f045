-- What there is to cover: the game's functions, and the words that may be its keys.
local util = require "jit.util"
local probes = require "runtimes.lua.probes"
local link = require "runtimes.lua.protocol"
local sources = require "runtimes.lua.sources"

local cover = {}
local first_function

-- A file counts once it has been loaded, by whatever means, unless that was before this call.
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

-- Sends the functions, and returns the set of words that their files quote or use as members.
function cover.list()
  local loaded, files, named = {}, {}, {}
  for index = first_function, #probes.functions do loaded[probes.functions[index].path] = true end
  for path in pairs(loaded) do files[#files + 1] = path end
  table.sort(files)
  for _, path in ipairs(files) do
    local source, text = sources.read(path), {}
    local chunk = source and loadstring(source)
    if chunk then
      for line in (source .. "\n"):gmatch "([^\n]*)\n" do text[#text + 1] = line end
      for word in source:gmatch "[\"'](%w+)[\"']" do named[word] = true end
      for word in source:gmatch "[.](%a%a+)" do named[word] = true end
      send_functions(path, text, chunk)
    end
  end
  return named
end

return cover
