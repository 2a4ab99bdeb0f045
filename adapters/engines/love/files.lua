-- Lays the game's files over the adapter's own, so that LÖVE goes on as if it had been started with the game.
local ffi = require "ffi"
local sources = require "runtimes.lua.sources"

ffi.cdef [[ int retick_symlink(const char *, const char *) asm("symlink"); ]]

local files = {}
local filesystem = love.filesystem
local adapter, real_directory, get_info, read =
  filesystem.getSource(), filesystem.getRealDirectory, filesystem.getInfo, filesystem.read

-- LÖVE mounts only what lies in a save folder, so the adapter's own gets a link to the game. Returns that link.
local function mount(game)
  filesystem.setIdentity "retick-adapter"
  filesystem.createDirectory "links"
  local link = filesystem.getSaveDirectory() .. "/links/game"
  os.remove(link)
  ffi.C.retick_symlink(game, link)
  return filesystem.mount("links/game", "") and real_directory "main.lua"
end

function files.game_has(name)
  return (real_directory(name) or adapter) ~= adapter
end

-- Takes the path of a folder or an archive. Returns whether that is a game.
function files.install(game)
  local link = mount(game)
  if not link then return false end
  local folder, name = game:match "^(.*)/([^/]+)/*$"
  filesystem.setIdentity((name:gsub("%.love$", ""):gsub("%.", "_")), true)
  function filesystem.getSource() return game end
  function filesystem.getSourceBaseDirectory() return folder end
  function filesystem.getRealDirectory(path)
    local found, problem = real_directory(path)
    if found then return found == link and game or found end
    return nil, problem
  end
  for index, argument in pairs(arg) do
    if argument == adapter then arg[index] = game end
  end

  -- `require "./x"` loads "//x.lua", and `dofile` may be given a whole path.
  function sources.locate(chunk)
    local path = chunk:sub(1, #game + 1) == game .. "/" and chunk:sub(#game + 1) or chunk
    path = path:gsub("/+", "/"):gsub("^%.?/", "")
    return get_info(path) and path or chunk
  end
  sources.read = read
  sources.follow_loader(filesystem, "load")
  return true
end

return files
