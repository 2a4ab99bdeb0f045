extends Sprite2D

var velocity := Vector2.from_angle(randf() * TAU) * 100


func _process(delta: float) -> void:
	position = (position + velocity * delta).posmodv(get_viewport_rect().size)
	rotation += delta
