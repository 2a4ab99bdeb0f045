## Names each node as it enters the tree, and has the library walk it until it leaves.

const Facts := preload("facts.gd")
const Link := preload("link.gd")
const Twins := preload("twins.gd")


class Entry:
	var path: String
	var site: String
	var twin: Object
	var brood: Brood  # That it belongs to.
	var broods: Dictionary = {}  # Its own, by stem.


## The nodes of one kind that scripts have added to one parent.
class Brood:
	extends Twins.Twin
	var _nodes: Dictionary = {}
	var _arrivals: int = 0
	var length: int:
		get:
			return _nodes.size()
		set(value):
			for node: Node in _nodes.keys().slice(maxi(value, 0)):
				node.get_parent().remove_child(node)
				node.queue_free()

	func fields() -> Array[StringName]:
		return [&"length"]

	## Returns its number.
	func join(node: Node) -> int:
		_nodes[node] = true
		_arrivals += 1
		return _arrivals - 1

	func leave(node: Node) -> void:
		_nodes.erase(node)


var entries: Dictionary = {}  # By node.
var _tree: SceneTree
var _add: Callable = Link.take("add")
var _remove: Callable = Link.take("remove")
var _paths: Dictionary = {}
var _classes: Dictionary = {}  # The inner ones that are walked. A constant may name one again.
var _unloaded: Array = Facts.of("statics").keys()
var _node_sites: Dictionary = Facts.of("node")


func _init(tree: SceneTree) -> void:
	_tree = tree
	var top := Entry.new()
	top.site = "project.godot:1"
	entries[tree.root] = top
	tree.node_added.connect(_on_added)
	tree.node_removed.connect(_on_removed)


func find_statics() -> void:
	for index: int in range(_unloaded.size() - 1, -1, -1):
		var path: String = _unloaded[index]
		if ResourceLoader.has_cached(path):
			_unloaded.remove_at(index)
			var file: String = path.trim_prefix("res://")
			var name: String = file if _paths.has(file.get_file()) else file.get_file()
			_add_statics(load(path) as GDScript, name, file + ":1")


func note_force(body: Object, method: StringName, arguments: Array) -> void:
	var entry: Entry = entries.get(body)
	if entry and entry.twin is Twins.Body:
		(entry.twin as Twins.Body).note_push(method == &"apply_torque", arguments[0])


## Of the scripts among its constants, its inner classes have no file.
func _add_statics(script: GDScript, path: String, site: String) -> void:
	_paths[path] = true
	_add.call(script, path, site)
	var constants: Dictionary = script.get_script_constant_map()
	for name: String in constants:
		var inner: GDScript = constants[name] if constants[name] is GDScript else null
		if inner and inner.resource_path.is_empty() and not _classes.has(inner):
			_classes[inner] = true
			_add_statics(inner, path + "." + name, site)


func _on_added(node: Node) -> void:
	var parent: Entry = entries.get(node.get_parent())
	if parent == null or node == _tree.root:
		return
	var entry := Entry.new()
	var folder: String = parent.path + "/" if parent.path else ""
	entry.path = folder + node.name
	entry.site = _site_of(node, parent.site)
	if not _has_lasting_name(node) or _paths.has(entry.path):
		_join_brood(node, entry, parent, folder + _stem_of(node))
	entries[node] = entry
	_paths[entry.path] = true
	_add.call(node, entry.path, entry.site)
	entry.twin = Twins.of(node)
	if entry.twin:
		_add.call(entry.twin, entry.path, entry.site)


func _on_removed(node: Node) -> void:
	var entry: Entry = entries.get(node)
	if entry == null:
		return
	entries.erase(node)
	_paths.erase(entry.path)
	if entry.brood:
		entry.brood.leave(node)
	for object: Object in [node, entry.twin] + entry.broods.values():
		_remove.call(object)


## Godot numbers what scripts add by a count of all that has ever been added.
func _has_lasting_name(node: Node) -> bool:
	if node.name.begins_with("@"):
		return false
	if node.get_parent() == _tree.root:
		return node == _tree.current_scene or ProjectSettings.has_setting("autoload/" + node.name)
	return node.owner != null


func _stem_of(node: Node) -> String:
	var script: Script = node.get_script()
	var file: String = node.scene_file_path
	if file.is_empty() and script and not script.resource_path.contains("::"):
		file = script.resource_path
	return file.get_file().get_basename().to_pascal_case() if file else node.get_class()


func _join_brood(node: Node, entry: Entry, parent: Entry, path: String) -> void:
	if not parent.broods.has(path):
		parent.broods[path] = Brood.new()
		if Link.take("study"):
			_add.call(parent.broods[path], path, parent.site)
	entry.brood = parent.broods[path]
	entry.path = "%s[%d]" % [path, entry.brood.join(node)]


## A node that a script made has its parent's.
func _site_of(node: Node, otherwise: String) -> String:
	var site: String = ""
	if node.owner and node.owner.is_ancestor_of(node):
		var key: String = "%s:%s" % [node.owner.scene_file_path, node.owner.get_path_to(node)]
		site = _node_sites.get(key, "")
	return site if site else _node_sites.get(node.scene_file_path + ":.", otherwise)
