## Which variables of an object are fields.

const Facts := preload("facts.gd")
const Twins := preload("twins.gd")

const NUMERIC: Array[int] = [
	TYPE_INT, TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3, TYPE_COLOR, TYPE_RECT2,
	TYPE_PACKED_VECTOR2_ARRAY
]
## These only restate another property.
const VIEWS: Array[String] = [
	"global_*", "*_degrees", "progress_ratio", "frame_coords", "*_velocity"
]

static var _by_script: Dictionary = {}
static var _by_class: Dictionary = {}


static func of(object: Object) -> Array[StringName]:
	var names: Array[StringName] = []
	if object == null:
		return names
	if object is GDScript:
		return _own(object.get_property_list(), object as GDScript)
	if object is ShaderMaterial:
		return parameters_of(object as ShaderMaterial)
	if object is Twins.Twin:
		return (object as Twins.Twin).fields()
	var script: GDScript = object.get_script() as GDScript
	if script:
		var id: int = script.get_instance_id()
		if not _by_script.has(id):
			_by_script[id] = _own(script.get_script_property_list(), script)
		names.append_array(_by_script[id])
	if object is Label or object is RichTextLabel:
		names.append(&"text")
	names.append_array(_changed_in(object.get_class()))
	var has_shader: bool = object is CanvasItem and object.get(&"material") is ShaderMaterial
	if has_shader and not names.has(&"material"):
		names.append(&"material")
	return names


static func parameters_of(material: ShaderMaterial) -> Array[StringName]:
	var names: Array[StringName] = []
	if material.shader:
		for uniform: Dictionary in material.shader.get_shader_uniform_list():
			if uniform.type in [TYPE_FLOAT, TYPE_VECTOR2]:
				names.append(StringName("shader_parameter/%s" % uniform.name))
	return names


## The engine's properties that some script may change, or reach through, as in `shape.radius += 1`.
static func _changed_in(kind: String) -> Array[StringName]:
	if not _by_class.has(kind):
		var names: Array[StringName] = []
		for property: Dictionary in ClassDB.class_get_property_list(kind):
			var name: String = property.name
			var is_resource: bool = property.hint == PROPERTY_HINT_RESOURCE_TYPE
			var counts: bool = property.type in NUMERIC or is_resource
			if counts and Facts.of("changed").has(name) and not _is_view(name):
				names.append(StringName(name))
		_by_class[kind] = names
	return _by_class[kind]


static func _is_view(name: String) -> bool:
	return VIEWS.any(func(pattern: String) -> bool: return name.match(pattern))


static func _own(properties: Array[Dictionary], script: Script) -> Array[StringName]:
	var names: Array[StringName] = []
	for property: Dictionary in properties:
		var name: String = property.name
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not _is_computed(name, script):
			names.append(StringName(name))
	return names


## To read such a variable would run the game's code. An inner class has no path to tell it by.
static func _is_computed(name: String, script: Script) -> bool:
	var files: String = Facts.of("computed").get(name, "")
	while files and script:
		var file: String = script.resource_path.get_slice("::", 0)
		if file.is_empty() or file in files.split("\t"):
			return true
		script = script.get_base_script()
	return false


static func shorten(collection: Variant, size: int) -> void:
	if collection is Dictionary:
		var entries: Dictionary = collection
		for key: Variant in entries.keys().slice(size):
			entries.erase(key)
	elif size < len(collection):
		@warning_ignore("unsafe_method_access")  # It may be any of the packed arrays.
		collection.resize(size)
