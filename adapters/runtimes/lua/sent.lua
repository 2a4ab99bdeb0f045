-- What retick has been told. Each field belongs to the holder that set it last, and only that can unset it.
local names = require "runtimes.lua.names"
local link = require "runtimes.lua.protocol"

local sent = {}
local values, holders = {}, {} -- By path.

function sent.set(holder, path, value)
  local old = values[path]
  values[path], holders[path] = value, holder
  if value ~= old and (value == value or old == old) and names.wanted(path) then link.set(path, names.spell(value)) end
end

function sent.unset(holder, path)
  if holders[path] ~= holder then return end
  values[path], holders[path] = nil, nil
  link.send("unset ", path)
end

function sent.holder_of(path)
  return holders[path]
end

return sent
