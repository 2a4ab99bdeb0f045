-- A desktop computer that opens no browser.
local system = {}

function system.install(module)
  function module.openURL() return true end
  function module.getPowerInfo() return "nobattery", nil, nil end
end

return system
