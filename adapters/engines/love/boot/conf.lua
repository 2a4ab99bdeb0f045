-- LÖVE starts here. This folder holds nothing else, since the game can see into it.
local adapters = love.filesystem.getSource() .. "/../../.."
return assert(loadfile(adapters .. "/runtimes/lua/modules.lua"))(adapters, "engines.love.start")
