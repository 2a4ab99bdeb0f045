## What was read from the project's files before it started. Each line is a kind, a key and a value:
##   node      SCENE:PATH  the site of that node
##   computed  NAME        a script in which that variable has a getter that works something out
##   changed   NAME        a script changes something of that name, from its own value
##   statics   SCRIPT      it has static variables
##   key       NAME        a script names KEY_NAME
##   action    NAME        a script names that built-in action
##   lost      FILE        something stands in for that sound or image

static var _kinds: Dictionary = {}


static func read() -> void:
	for line: String in FileAccess.get_file_as_string("res://.retick/facts").split("\n", false):
		var parts: PackedStringArray = line.split("\t")
		if not _kinds.has(parts[0]):
			_kinds[parts[0]] = {}
		var known: Dictionary = _kinds[parts[0]]
		var is_first: bool = parts[2].is_empty() or not known.has(parts[1])
		known[parts[1]] = parts[2] if is_first else known[parts[1]] + "\t" + parts[2]


## The values by key. Tabs part those of one key.
static func of(kind: String) -> Dictionary:
	return _kinds.get(kind, {})
