extends Node2D
## A puck slides to a stop. Ticks have one length, so the friction needs no delta.

var speed: float = 700.0


func _physics_process(delta: float) -> void:
	speed *= 0.98
	position.x += speed * delta


func _draw() -> void:
	draw_circle(Vector2.ZERO, 12, Color.WHITE)
