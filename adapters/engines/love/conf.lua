-- LÖVE starts here. The prefix keeps the adapter's files apart from the game's.
return assert(love.filesystem.load "love_conf.lua")()
