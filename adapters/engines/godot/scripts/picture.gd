## What each visible node draws, as a box in the window's pixels.

const Link := preload("link.gd")
const Nodes := preload("nodes.gd")
const Shapes := preload("shapes.gd")
const Sketches := preload("sketches.gd")
const Stacking := preload("stacking.gd")
const Targets := preload("targets.gd")
const UNIFORMS: Array = [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_VECTOR4, TYPE_COLOR]
const PIXELS_IN_A_METRE: float = 50.0  # For a camera's own motion: as if all lay 10 m from it.
const PIXELS_IN_A_RADIAN: float = 500.0

var _root: Window
var _entries: Dictionary
var _sketches: Dictionary
var _drew: Callable = Link.take("drew")
var _targets: Targets  # Or null.
var _shape := Shapes.new()
var _window: Rect2
var _to_window: Transform2D  # From the viewport that is being drawn,
var _camera: Camera3D  # and its camera.
var _surface: String
var _blend: String  # Of the item that is being drawn.
# Experiments know a call by its place among those of its line, so for them that stays put.
var _is_stacked: bool = not Link.take("study")
var _stack: Array[Array] = []
var _buttons: Array[Array] = []


func _init(root: Window, nodes: Nodes, sketches: Sketches, targets: Targets) -> void:
	_targets = targets
	_root = root
	_entries = nodes.entries
	_sketches = sketches.by_item


func send() -> void:
	_window = Rect2(Vector2.ZERO, _root.size)
	_send_viewport(_root, _root.get_final_transform())
	for button: Array in _buttons:
		_drew.call(button[0], "button", "", button[1].position, button[1].size)
	_buttons.clear()


func _site_of(node: Node) -> String:
	return (_entries[node] as Nodes.Entry).site


func _send_viewport(viewport: Viewport, to_window: Transform2D) -> void:
	var outer: Array = [_to_window, _camera, _surface, _stack]
	_to_window = to_window
	_surface = "" if viewport == _root else str(viewport.get_instance_id())
	_stack = []
	_camera = viewport.get_camera_3d()
	if _camera and _entries.has(_camera) and not _targets:
		var place: Vector3 = _camera.global_position * PIXELS_IN_A_METRE
		var axes: Basis = _camera.global_basis * PIXELS_IN_A_RADIAN
		var unused := Vector4.ZERO
		_drew.call(_site_of(_camera), "camera", "", unused, axes.x.y, unused, place, axes.z)
	_send_children(viewport, Color.WHITE, false)
	_stack.sort()
	for entry: Array in _stack:
		_send_own(entry[2], _shape.take_node(entry[2]), entry[3], entry[4])
	_to_window = outer[0]
	_camera = outer[1]
	_surface = outer[2]
	_stack = outer[3]


## What `repeats` covers the window wherever it lies.
func _send_children(parent: Node, tint: Color, repeats: bool) -> void:
	for node: Node in parent.get_children():
		if node is CanvasItem:
			if (node as CanvasItem).visible:
				_send_item(node as CanvasItem, tint * (node as CanvasItem).modulate, repeats)
		elif node is Viewport:
			if not node is Window or (node as Window).visible:
				_send_viewport(node as Viewport, _to_window * _placing_of(node as Viewport))
		elif not (node is Node3D or node is CanvasLayer) or node.get(&"visible"):
			if _camera and (node is GeometryInstance3D or node is Light3D):
				_send_solid(node as VisualInstance3D)
			_send_children(node, Color.WHITE, false)


## A viewport that no container shows is taken to fill the one around it.
func _placing_of(viewport: Viewport) -> Transform2D:
	if viewport is Window:
		return Transform2D(0, (viewport as Window).position)
	var holder: SubViewportContainer = viewport.get_parent() as SubViewportContainer
	var size: Vector2 = viewport.get_visible_rect().size
	if holder:
		var zoom: Vector2 = holder.size / size if holder.stretch else Vector2.ONE
		return holder.get_global_transform_with_canvas().scaled_local(zoom)
	var around: Vector2 = viewport.get_parent().get_viewport().get_visible_rect().size
	return Transform2D.IDENTITY.scaled(around / size)


func _send_item(item: CanvasItem, tint: Color, repeats: bool) -> void:
	var draws: bool = _shape.take_node(item)
	if draws or (_sketches and _sketches.has(item.get_instance_id())):
		if _is_stacked:
			_stack.append([Stacking.depth_of(item), _stack.size(), item, tint, repeats])
		else:
			_send_own(item, draws, tint, repeats)
	if _targets and _targets.takes_clicks(item):
		var box: Rect2 = item.get_global_transform_with_canvas() * _shape.box
		_buttons.append([_site_of(item), _to_window * box])
	if item.get_child_count():
		_send_children(item, tint, repeats or item is ParallaxLayer or item.is_class("Parallax2D"))


func _send_own(item: CanvasItem, draws: bool, tint: Color, repeats: bool) -> void:
	var sketch: Sketches.Sketch = _sketches.get(item.get_instance_id()) if _sketches else null
	var placing: Transform2D = _to_window * item.get_global_transform_with_canvas()
	var own_tint: Color = tint * item.self_modulate
	var material: Material = item.material
	_blend = _blend_of(material as CanvasItemMaterial) if material is CanvasItemMaterial else ""
	if draws:
		_send_shape(_site_of(item), placing, own_tint, repeats)
	if draws and material is ShaderMaterial:
		_send_parameters(_site_of(item), material as ShaderMaterial)
	if sketch:
		_send_sketch(sketch, placing, own_tint, repeats)


func _blend_of(material: CanvasItemMaterial) -> String:
	if material.blend_mode == CanvasItemMaterial.BLEND_MODE_ADD:
		return " add"
	return " blend%d" % material.blend_mode if material.blend_mode else ""


func _send_sketch(
	sketch: Sketches.Sketch, placing: Transform2D, tint: Color, repeats: bool
) -> void:
	var inner := Transform2D.IDENTITY
	for stroke: Sketches.Stroke in sketch.strokes:
		var given: Array = stroke.arguments
		if stroke.method == &"draw_set_transform_matrix":
			inner = given[0]
		elif stroke.method == &"draw_set_transform":
			var zoom: Vector2 = given[2] if given.size() > 2 else Vector2.ONE
			inner = Transform2D(given[1] if given.size() > 1 else 0.0, zoom, 0, given[0])
		elif given:
			_shape.take_call(stroke.method, given)
			if _shape.what:
				_send_shape(stroke.site, placing * inner, tint, repeats)


func _send_shape(site: String, placing: Transform2D, tint: Color, repeats: bool) -> void:
	if not repeats and not _window.intersects(placing * _shape.box, true):
		_drew.call(site)
		return
	var size: Vector2 = (_shape.box.size * placing.get_scale()).abs()
	var corner: Vector2 = placing * _shape.box.get_center() - size / 2
	var turn: float = placing.get_rotation() * maxf(size.x, size.y) / 2
	var colour: Color = tint * _shape.tint * 255
	var what: String = _shape.what + _blend if _blend else _shape.what
	if _shape.pen or _surface or not _shape.is_layered:
		var pen: float = _shape.pen * absf(placing.get_scale().y)
		var surface: String = _surface if _shape.is_layered else "-"
		var rest: String = "\t%s\t%s" % [String.num(pen, 3) if pen else "", surface]
		_drew.call(site, what, _shape.text, corner, size, turn, colour, _shape.more, rest)
	else:
		_drew.call(site, what, _shape.text, corner, size, turn, colour, _shape.more)


func _send_parameters(site: String, material: ShaderMaterial) -> void:
	if _targets or not material.shader:
		return
	for uniform: Dictionary in material.shader.get_shader_uniform_list():
		var value: Variant = material.get("shader_parameter/%s" % uniform.name)
		if uniform.type in UNIFORMS and value != null:
			_drew.call(site, "uniform", "", Vector4.ZERO, 0, value * 255, "\t\t%s" % uniform.name)


## Two of its axes show how it is turned.
func _send_solid(solid: VisualInstance3D) -> void:
	var box: AABB = solid.get_aabb() if solid is GeometryInstance3D else AABB()
	var placing: Transform3D = solid.global_transform
	var middle: Vector3 = placing * box.get_center()
	var reach: float = (placing.basis * box.size).length() / 2
	if _camera.is_position_behind(middle):
		_drew.call(_site_of(solid))
		return
	var centre: Vector2 = _to_window * _camera.unproject_position(middle)
	var side: Vector3 = middle + _camera.global_basis.x * reach
	var radius: float = centre.distance_to(_to_window * _camera.unproject_position(side))
	var outline := Rect2(centre, Vector2.ZERO).grow(radius * sqrt(0.5))
	if not _window.intersects(outline, true):
		_drew.call(_site_of(solid))
		return
	var axes: Basis = placing.basis.orthonormalized() * radius
	var text: String = (solid as Label3D).text if solid is Label3D else ""
	var tint: Color = solid.get(&"modulate") if solid is SpriteBase3D or text else Color.WHITE
	var what: String = solid.get_class().trim_suffix("3D").to_lower()
	var corner: Vector2 = outline.position
	var site: String = _site_of(solid)
	_drew.call(site, what, text, corner, outline.size, 0, tint * 255, axes.x, axes.z, "\t\t-")
