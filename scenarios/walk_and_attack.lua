-- A knight walks, attacks, and walks on. The attack's slash lasts 10 ms, less than a tick, so code
-- that polls for that cel would miss it. Its event fires even when the cel is skipped.
scenario { duration = 3, input = { { tick = 60, press = "KeyX" } } }

local WALK, ATTACK = "clips/walk.esanim", "clips/attack.esanim"
local knight = spawn("knight", { Transform = {}, Sprite = {}, SpriteAnimator = { clip = WALK } })

system "combat" {
  state = { footstep = 0, hit = 0 },
  updateFixed = function(_, dt)
    local animator = knight.SpriteAnimator
    if Input.pressed("KeyX") then
      animator.clip = ATTACK
    elseif not animator.playing then
      animator.clip = WALK
      animator.playing = true
    end
    if animator.clip == WALK then knight.Transform.x = knight.Transform.x + 40 * dt end
  end,
  onAnimEvent = function(self, _, name) self.state[name] = self.state[name] + 1 end,
}
