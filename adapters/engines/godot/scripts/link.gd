## The functions of library/extension.c, and the run's settings.

static var say: Callable
static var is_played: bool
static var _taken: Dictionary = {}


static func open() -> void:
	GDExtensionManager.load_extension("res://.retick/library.gdextension")
	for key: StringName in Engine.get_meta_list():
		if key.begins_with("retick_"):
			_taken[key.trim_prefix("retick_")] = Engine.get_meta(key)
			Engine.remove_meta(key)
	say = take("say")
	is_played = take("play")


static func take(key: String) -> Variant:
	return _taken[key]


## Ends the run before its first frame.
static func refuse(reason: String) -> void:
	const NOT_STARTED: int = 127
	printerr(reason)
	(take("quit") as Callable).call(NOT_STARTED)
