-- The fields of LÖVE's own objects, which keep inside the engine what other games keep in tables.
local link = require "love_protocol"

local objects = { stepped = false } -- A physics world has been stepped since this was last cleared.
local types = debug.getregistry()
local ages = setmetatable({}, { __mode = "k" }) -- Of worlds and particle systems.
local forces = setmetatable({}, { __mode = "k" }) -- Those that wait for the next step.
local NO_FORCE = { fx = 0, fy = 0, torque = 0 }

function objects.is_body(object)
  return types.Body ~= nil and debug.getmetatable(object) == types.Body
end

function objects.may_have_fields(object)
  local kind = debug.getmetatable(object)
  return kind ~= nil and (kind == types.Body or kind == types.World or kind == types.ParticleSystem)
end

function objects.age(object)
  return ages[object] or 0
end

-- By name; or nil if it has none.
function objects.fields(object)
  if ages[object] then return { time = ages[object] } end
  if not objects.is_body(object) then return nil end
  local alive, x, y = pcall(object.getPosition, object)
  if not alive then return nil end
  local vx, vy = object:getLinearVelocity()
  local fields = { x = x, y = y, vx = vx, vy = vy, angle = object:getAngle() }
  if link.study then
    for name, value in pairs(forces[object] or NO_FORCE) do fields[name] = value end
  end
  return fields
end

function objects.set(object, name, value)
  local now = objects.fields(object)
  local change = value - now[name]
  now[name] = value
  if name == "time" then
    object:update(math.abs(change))
  elseif name == "torque" then
    object:applyTorque(change)
  elseif NO_FORCE[name] then
    object:applyForce(name == "fx" and change or 0, name == "fy" and change or 0)
  else
    object:setPosition(now.x, now.y)
    object:setLinearVelocity(now.vx, now.vy)
    object:setAngle(now.angle)
    object:setAwake(true)
  end
end

local function after(methods, name, note)
  local real = methods and methods[name]
  if not real then return end
  methods[name] = function(...)
    real(...)
    note(...)
  end
end

local function add_force(body, fx, fy, torque)
  local old = forces[body] or NO_FORCE
  forces[body] = { fx = old.fx + fx, fy = old.fy + fy, torque = old.torque + torque }
end

local function grow_older(object, dt)
  ages[object] = objects.age(object) + dt
end

function objects.install()
  after(types.Body, "applyForce", function(body, fx, fy) add_force(body, fx, fy, 0) end)
  after(types.Body, "applyTorque", function(body, torque) add_force(body, 0, 0, torque) end)
  after(types.ParticleSystem, "update", grow_older)
  after(types.World, "update", function(world, dt)
    grow_older(world, dt)
    objects.stepped = true
    for body in pairs(forces) do
      local alive, home = pcall(body.getWorld, body)
      if not alive or home == world then forces[body] = nil end
    end
  end)
end

return objects
