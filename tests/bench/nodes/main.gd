extends Node2D
## $MOVING sprites that move themselves, and $STILL that stand.

const Mover := preload("mover.gd")


func _ready() -> void:
	var look := PlaceholderTexture2D.new()
	var moving: int = int(OS.get_environment("MOVING"))
	for index: int in moving + int(OS.get_environment("STILL")):
		var sprite: Sprite2D = Mover.new() if index < moving else Sprite2D.new()
		sprite.texture = look
		sprite.position = Vector2(randf(), randf()) * get_viewport_rect().size
		add_child(sprite)
