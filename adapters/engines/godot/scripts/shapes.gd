## What a node or a `draw_` call puts on the canvas, in its own coordinates.

const LINE_HEIGHT: float = 16.0
const POINT := Rect2(-8, -8, 16, 16)
# Which argument of a `draw_` call is a line's width or a font's size,
const PENS: Dictionary = {
	&"draw_arc": 6,
	&"draw_circle": 4,
	&"draw_dashed_line": 3,
	&"draw_line": 3,
	&"draw_multiline": 2,
	&"draw_multiline_string": 5,
	&"draw_polyline": 2,
	&"draw_polyline_colors": 2,
	&"draw_rect": 3,
	&"draw_string": 5,
}
# and which says that its shape is filled.
const FILLS: Dictionary = {&"draw_circle": 3, &"draw_rect": 2}

var what: String  # Empty if it is nothing.
var text: String
var box: Rect2
var tint: Color
var more: Vector3  # Whatever else shows, in pixels.
var pen: float
var is_layered: bool  # What tints others does so wherever it stands in the tree.


## Returns whether it draws anything itself.
func take_node(item: CanvasItem) -> bool:
	_reset()
	if item is Control:
		_take_control(item as Control)
	elif item is Sprite2D:
		_take_sprite(item as Sprite2D)
	elif item is AnimatedSprite2D:
		_take_animation(item as AnimatedSprite2D)
	elif item is Polygon2D:
		var polygon: Polygon2D = item
		_take_points("polygon", polygon.polygon)
		tint = polygon.color
		more = Vector3(polygon.texture_offset.x, polygon.texture_offset.y, 0)
		if what and polygon.texture:
			what += " image" + _image_name(polygon.texture)
	elif item is Line2D:
		_take_points("line", (item as Line2D).points)
		tint = (item as Line2D).default_color
		pen = (item as Line2D).width
	elif item.has_method(&"get_used_rect") and item.get(&"tile_set") is TileSet:
		var cells: Rect2 = item.call(&"get_used_rect")
		var cell: Vector2 = (item.get(&"tile_set") as TileSet).tile_size
		_take_box("tiles", Rect2(cells.position * cell, cells.size * cell))
	elif item is GPUParticles2D or item is CPUParticles2D:
		_take_box("particles" if item.get(&"emitting") else "", POINT)
	elif item is Light2D:
		_take_box("light", POINT)
		tint = (item as Light2D).color * (item as Light2D).energy
		is_layered = false
	elif item is CanvasModulate or item is MeshInstance2D or item is MultiMeshInstance2D:
		_take_box("mesh", POINT)
		tint = (item as CanvasModulate).color if item is CanvasModulate else tint
		is_layered = not item is CanvasModulate
	return what != ""


## The arguments of these methods can be told by their types.
func take_call(method: StringName, arguments: Array) -> void:
	_reset()
	var points := PackedVector2Array()
	var numbers: Array[float] = []
	for argument: Variant in arguments:
		match typeof(argument):
			TYPE_VECTOR2, TYPE_VECTOR2I:
				points.append(argument)
			TYPE_RECT2, TYPE_RECT2I:
				points.append_array([] if points else [argument.position, argument.end])
			TYPE_PACKED_VECTOR2_ARRAY, TYPE_ARRAY:
				if points.is_empty() and argument and typeof(argument[0]) != TYPE_COLOR:
					points = PackedVector2Array(argument)
			TYPE_INT, TYPE_FLOAT:
				numbers.append(argument)
			TYPE_COLOR:
				tint = argument
			TYPE_STRING:
				text = argument if method.ends_with("string") else ""
	_take_points(method.trim_prefix("draw_"), points)
	if method == &"draw_circle" or method == &"draw_arc":
		box = box.grow(numbers[0])
	if method == &"draw_arc":
		more = Vector3(numbers[1], numbers[2], 0) * numbers[0]
	if arguments[0] is Texture2D:
		what = _image_name(arguments[0])
		box.size = (arguments[0] as Texture2D).get_size() if method == &"draw_texture" else box.size
	if text:
		box = box.grow_individual(0, LINE_HEIGHT, LINE_HEIGHT, 0)
	if what and PENS.has(method):
		_take_pen(method, arguments)


func _take_pen(method: StringName, arguments: Array) -> void:
	if FILLS.has(method) and (arguments.size() <= FILLS[method] or arguments[FILLS[method]]):
		return
	var given: float = arguments[PENS[method]] if arguments.size() > PENS[method] else -1.0
	pen = given if given >= 0 else LINE_HEIGHT if text else 1.0
	what += _font_manner(arguments[0]) if arguments[0] is Font else " outline"


func _font_manner(font: Font) -> String:
	var file: String = font.resource_path.get_slice("::", 0) if font else ""
	return " font%d" % file.hash() if file else ""


func _take_lettering(control: Control) -> void:
	var own: LabelSettings = (control as Label).label_settings if control is Label else null
	what += _font_manner(own.font if own and own.font else control.get_theme_font(&"font"))
	pen = own.font_size if own else control.get_theme_font_size(&"font_size")
	tint = own.font_color if own else control.get_theme_color(&"font_color")


func _reset() -> void:
	what = ""
	text = ""
	tint = Color.WHITE
	more = Vector3.ZERO
	pen = 0.0
	is_layered = true


func _take_box(kind: String, rectangle: Rect2) -> void:
	what = kind
	box = rectangle


func _take_points(kind: String, points: PackedVector2Array) -> void:
	if points:
		_take_box(kind, Rect2(points[0], Vector2.ZERO))
	for point: Vector2 in points:
		box = box.expand(point)


## A scene's own textures have ids that change as it is saved.
func _image_name(texture: Texture2D) -> String:
	if texture is AtlasTexture:
		var part: AtlasTexture = texture
		more = Vector3(part.region.position.x, part.region.position.y, 0)
		return _image_name(part.atlas)
	return str(texture.resource_path.get_slice("::", 0).hash()) if texture else ""


func _take_sprite(sprite: Sprite2D) -> void:
	if sprite.texture:
		_take_box(_image_name(sprite.texture), sprite.get_rect())
		var corner: Vector2 = sprite.region_rect.position + Vector2(sprite.frame_coords) * box.size
		more += Vector3(corner.x, corner.y, box.size.x if sprite.flip_h else 0.0)
		if sprite.flip_v and what:
			what += " inverted"


## While it plays, the engine keeps its time.
func _take_animation(sprite: AnimatedSprite2D) -> void:
	var frames: SpriteFrames = sprite.sprite_frames
	if not frames or not frames.has_animation(sprite.animation):
		return
	if frames.get_frame_count(sprite.animation) == 0:
		return
	var texture: Texture2D = frames.get_frame_texture(sprite.animation, 0)
	var size: Vector2 = texture.get_size() if texture else POINT.size
	var corner: Vector2 = sprite.offset - (size / 2 if sprite.centered else Vector2.ZERO)
	_take_box(str(sprite.animation.hash()), Rect2(corner, size))
	more = Vector3(0 if sprite.is_playing() else sprite.frame, 0, int(sprite.flip_h)) * size.x


func _take_control(control: Control) -> void:
	box = Rect2(Vector2.ZERO, control.size)
	if control is ColorRect:
		what = "rectangle"
		tint = (control as ColorRect).color
	elif control is Label or control is RichTextLabel or control is LineEdit or control is Button:
		what = "text"
		text = control.get(&"text")
		if text and not control is RichTextLabel:
			_take_lettering(control)
		if control is Label or control is RichTextLabel:
			more.x = control.get(&"visible_ratio") * box.size.x
	elif control is TextureRect or control is NinePatchRect:
		what = _image_name(control.get(&"texture"))
	elif control is Range:
		what = "bar"
		more.x = (control as Range).ratio * box.size.x
	elif control is Panel or control is PanelContainer or control is BaseButton:
		what = "panel"
