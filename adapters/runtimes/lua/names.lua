-- Paths and values as the protocol writes them, and which paths `watch` and `ignore` rule out.
local utf8 = require "utf8"
local link = require "runtimes.lua.protocol"

local names = {}
local LONGEST_TEXT = 1000
local home = (os.getenv "HOME" or "~"):gsub("%p", "%%%0")

local function escape(character)
  return ("\\u%04x"):format(character:byte())
end

local function quoted(text)
  text = text:gsub(home, "~"):sub(1, LONGEST_TEXT):gsub('[%z\1-\31"\\]', escape)
  return '"' .. (utf8.len(text) and text or text:gsub("[\128-\255]", escape)) .. '"'
end

function names.spell(value)
  if type(value) == "string" then return quoted(value) end
  return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
end

function names.is_field(value)
  local kind = type(value)
  return kind == "number" or kind == "boolean" or kind == "string"
end

function names.step(key)
  if type(key) == "string" and key:find "^[%a_][%w_]*$" then return "." .. key end
  return "[" .. names.spell(key) .. "]"
end

local function may_lead_to(path, pattern)
  local start, star = pattern:match "^([^*]*)(%*?)"
  return start:sub(1, #path) == path or (star ~= "" and path:sub(1, #start) == start)
end

function names.wanted(path)
  local watch = link.setting "watch"
  if not watch[1] then return true end
  for _, pattern in ipairs(watch) do
    if may_lead_to(path, pattern) then return true end
  end
  return false
end

local subtrees

-- Whether everything below `path` is ignored.
function names.closed(path)
  if not subtrees then
    subtrees = {}
    for _, pattern in ipairs(link.setting "ignore") do
      local expression = "^" .. pattern:gsub("[^%w*]", "%%%0"):gsub("%*", ".*")
      if pattern:sub(-1) == "*" then subtrees[#subtrees + 1] = expression end
    end
  end
  for index = 1, #subtrees do
    if path:find(subtrees[index]) then return true end
  end
  return false
end

return names
