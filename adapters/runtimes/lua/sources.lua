-- Which code is the game's, and in which of its files.
local sources = {}

-- An engine with a file system of its own replaces these two. `locate` takes the name that a chunk was loaded by.
function sources.locate(name) return name end

function sources.read(path)
  local file = io.open(path, "rb")
  return file and file:read "*a", file and file:close()
end

-- By a chunk's source: its path, or false if it is not the game's.
sources.paths = setmetatable({}, { __index = function(paths, source)
  local name = source:match "^@(.*%.lua)$"
  paths[source] = name and sources.locate(name) or false
  return paths[source]
end })

local stems = setmetatable({}, { __mode = "k" })

-- What a function's upvalues are named after: `main`, or false if it is not the game's.
function sources.stem(fn)
  if stems[fn] == nil then
    local path = sources.paths[debug.getinfo(fn, "S").source]
    stems[fn] = path and path:gsub("/init%.lua$", ".lua"):match "([^/]*)%.lua$"
  end
  return stems[fn]
end

return sources
