-- Keeps the game from changing the user's files, and a copy of the game from changing the original's:
-- what they write goes to copies of their own.
local shield = {}
local files, open = love.filesystem, io.open
local owner = 0 -- The number of this copy of the game.
local copies, owners, count = {}, {}, 0
local shares_saves = false

local function route(path, writing)
  if type(path) ~= "string" or path:find "^/dev/" then return path end
  if not writing or owners[path] == owner then return copies[path] or path end
  count = count + 1
  local old, copy = open(copies[path] or path, "rb"), ("%s/shield-%d"):format(os.getenv "TMPDIR", count)
  shield.remove(copy) -- An earlier copy of the game may have had this name.
  if old then
    local new = assert(open(copy, "wb"))
    new:write(old:read "*a" or "")
    new:close()
    old:close()
  end
  copies[path], owners[path] = copy, owner
  return copy
end

local function list_saves(folder, saves)
  for _, name in ipairs(files.getDirectoryItems(folder)) do
    local path = folder .. "/" .. name
    if files.getRealDirectory(path) == files.getSaveDirectory() then
      local is_folder = files.getInfo(path, "directory")
      saves[#saves + 1] = { path = path, content = not is_folder and files.read(path) }
      if is_folder then list_saves(path, saves) end
    end
  end
  return saves
end

local function move_saves()
  shares_saves = false
  local saves = list_saves("", {})
  files.setIdentity(files.getIdentity() .. "-" .. owner)
  for _, save in ipairs(saves) do
    if save.content then files.write(save.path, save.content) else files.createDirectory(save.path) end
  end
end

function shield.enter_copy(number)
  owner, shares_saves = number, true
end

function shield.install()
  local remove, rename, lines, output = os.remove, os.rename, io.lines, io.output
  shield.remove = remove
  function io.open(path, mode) return open(route(path, (mode or ""):find "[wa+]"), mode or "r") end
  function io.lines(...) return lines(route((...)), select(2, ...)) end
  function io.output(file) if file then return output(route(file, true)) else return output() end end
  function os.remove(path) return remove(route(path, true)) end
  function os.rename(old, new) return rename(route(old, true), route(new, true)) end
  for _, name in ipairs { "write", "append", "remove", "createDirectory", "newFile" } do
    local real = files[name]
    files[name] = function(...)
      if shares_saves then move_saves() end
      return real(...)
    end
  end
end

return shield
