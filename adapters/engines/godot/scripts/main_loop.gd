class_name __Retick
extends SceneTree
## The game's main loop. Rewritten scripts use its static members, and the library calls the rest.

const Desktop := preload("desktop.gd")
const Devices := preload("devices.gd")
const Dice := preload("dice.gd")
const Facts := preload("facts.gd")
const Link := preload("link.gd")
const Nodes := preload("nodes.gd")
const Notifiers := preload("notifiers.gd")
const Sketches := preload("sketches.gd")
const Twins := preload("twins.gd")
const Variables := preload("variables.gd")

static var on: bool = false
static var enter: Callable
static var at: Callable
static var held: Callable
static var desktop: Desktop
static var devices: Devices
static var dice: Dice
static var notifiers: Notifiers
static var _nodes: Nodes
static var _sketches: Sketches

var _picture: Object  # These three are compiled only for the runs that need them.
var _targets: Object
var _player: Object
var _cap: int = 0


func _init() -> void:
	Link.open()
	if OS.has_feature("double"):
		Link.refuse("this Godot is built with double precision; use an official build")
	enter = Link.take("enter")
	at = Link.take("at")
	held = Link.take("held")
	(Link.take("adopt") as Callable).call(self)
	Facts.read()
	desktop = Desktop.new(root)
	devices = Devices.new(root)
	dice = Dice.new()
	notifiers = Notifiers.new(self)
	_nodes = Nodes.new(self)
	_sketches = Sketches.new()
	if Link.take("targets"):
		_targets = _compile("targets.gd").new(self, _nodes)
	if Link.take("draws"):
		_picture = _compile("picture.gd").new(root, _nodes, _sketches, _targets)
	if Link.is_played:
		_player = _compile("player.gd").new(devices)
	root.ready.connect(_start)


func _finalize() -> void:
	(Link.take("quit") as Callable).call(0)


func _compile(file: String) -> GDScript:
	return load("res://.retick/" + file)


func _start() -> void:
	if current_scene == null:
		Link.refuse("the main scene could not be loaded")
	for file: String in Facts.of("lost"):
		Link.say.call("note %s is missing or cannot be imported, so a blank one stands in" % file)
	desktop.start()
	devices.start()
	_note_changes()
	(Link.take("start") as Callable).call()


func _note_changes() -> void:
	_nodes.find_statics()
	if Engine.max_fps != _cap and Engine.max_fps > 0:
		Link.say.call("limit %d" % Engine.max_fps)
	_cap = Engine.max_fps


## Calls a method of the engine's for a line of the game's.
static func relay(site: String, method: StringName, object: Object, arguments: Array) -> void:
	if object is RandomNumberGenerator:
		dice.seed_anew(object as RandomNumberGenerator)
		return
	object.callv(method, arguments)
	if method.begins_with("apply_"):
		_nodes.note_force(object, method, arguments)
	elif object is CanvasItem:
		_sketches.note_call(object as CanvasItem, site, method, arguments)


func end_frame() -> void:
	notifiers.update()
	desktop.end_frame()
	if _targets and on:
		_targets.call("end_frame")
	_note_changes()


func deliver(orders: String) -> void:
	devices.deliver(orders)


func list_keys() -> void:
	devices.list_keys()


func seed_all(number: int) -> void:
	dice.seed_all(number)


func send_picture() -> void:
	_picture.call("send")
	desktop.send_pixels()


func hear_player(now: int) -> void:
	_player.call("hear", now)


func variables_of(object: Object) -> Array[StringName]:
	return Variables.of(null if object == self else object)


func is_countdown(holder: Variant) -> bool:
	return holder is Twins.Countdown


func shorten(collection: Variant, size: int) -> void:
	Variables.shorten(collection, size)
