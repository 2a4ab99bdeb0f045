-- Cursors, which SDL has none of without a desktop.
local stand_ins = require "engines.love.stand_ins"

local SHAPES = "arrow ibeam wait crosshair waitarrow sizenwse sizenesw sizewe sizens sizeall no hand"
local cursors = {}
local Cursor, new_cursor, states = stand_ins.class "Cursor"

function Cursor:getType() return states[self].shape end

function cursors.install(module)
  local of_system, current = {}, nil
  function module.newCursor(image)
    if not stand_ins.is(image, "ImageData") then love.image.newImageData(image) end -- It may refuse the file.
    return new_cursor { shape = "image" }
  end
  function module.getSystemCursor(shape)
    stand_ins.choice("system cursor type", SHAPES, shape)
    of_system[shape] = of_system[shape] or new_cursor { shape = shape }
    return of_system[shape]
  end
  function module.setCursor(cursor)
    if cursor ~= nil and not states[cursor] then stand_ins.expect("Cursor", cursor) end
    current = cursor
  end
  function module.getCursor() return current end
  function module.isCursorSupported() return true end
end

return cursors
