extends Node2D
## A puck slides to a stop. How far it gets depends on the frame rate.

var speed: float = 700.0


func _process(delta: float) -> void:
	speed *= 0.98
	position.x += speed * delta


func _draw() -> void:
	draw_circle(Vector2.ZERO, 12, Color.WHITE)
