-- Which of the game's lines are running. This is asked for every line that is traced, so it must make
-- no garbage, as debug.getinfo would: the stack is read as a text, and each text is parsed once.
local sources = require "runtimes.lua.sources"

local stack = {}
local USUAL_DEPTH, DEEPEST = 12, 200

local function dump_slowly(_, depth)
  local text = ""
  for level = 1, depth do
    local info = debug.getinfo(level, "Sl")
    text = text .. (info and info.source:sub(2) .. ":" .. info.currentline or "") .. "\t"
  end
  return text
end

-- LuaJIT 2.0 has no profiler.
local dump = jit.version_num >= 20100 and require "jit.profile".dumpstack or dump_slowly

-- For each level, from the innermost: FILE:LINE if it is the game's, and else false.
local parsed = setmetatable({}, { __index = function(parsed, text)
  local sites = {}
  for site in text:gmatch "([^\t]*)\t" do
    local name, line = site:match "^(.*)(:%d+)$"
    local path = name and sources.paths["@" .. name]
    site = path and path .. line or false
    sites[#sites + 1] = site
    if site and sites.innermost then sites.call = sites.call or sites.innermost .. "\t" .. site end
    sites.innermost = sites.innermost or site
  end
  parsed[text] = sites
  return sites
end })

-- The sites at that level of the caller's stack, as debug.getinfo counts, and at the next.
function stack.at(level)
  local sites = parsed[dump("pl\t", level + 3)]
  return sites[level + 2], sites[level + 3]
end

function stack.depth()
  return #parsed[dump("pl\t", DEEPEST)]
end

function stack.innermost()
  return parsed[dump("pl\t", USUAL_DEPTH)].innermost or parsed[dump("pl\t", DEEPEST)].innermost or ":0"
end

-- The same, and after a tab the game's line that led to it, if there is one.
function stack.innermost_call()
  return parsed[dump("pl\t", USUAL_DEPTH)].call or stack.innermost()
end

return stack
