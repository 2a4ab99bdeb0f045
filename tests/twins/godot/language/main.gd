extends Node2D
## Forms of GDScript that the probes must leave with their meaning.

enum Mood { CALM, WILD = 5 }
const TABLE := {"a": [1, 2], "if": {"x": 1}}  # func not_one(): 'nor a string

static var made := 0
@export_range(0, 9) var limit: int = 3
var reads := 0
var counted: int:
	get:
		reads += 1
		return reads
var health := 5:
	set(value): health = clampi(value, 0, 9)
	get: return health
var named: int = 2: set = _set_named, get = _get_named
var twice := func(x: int) -> int: return 2 * x


class Counter extends RefCounted:
	var total := 0
	func add(step := 1, unused: Array[int] = [1, 2]) -> Counter:
		total += step; return self
	static func zero() -> Counter: return Counter.new()
	func draw_line(text: String) -> void: print("own ", text)
	func is_on_screen(margin: int) -> bool: return total > margin


func _set_named(value: int) -> void: named = value + 1
func _get_named() -> int: return named


func _ready() -> void:
	print("start")
	health = 20; named = 4
	print(health, named, twice.call(4), Counter.zero().add().add(2).total)
	Counter.new().draw_line("method")
	var counter := Counter.new() \
		# .add(5) \
		.add(3)
	print(counter.total, counter.is_on_screen(2))
	for n: int in [0, 1, 2, 7]:
		print(_describe(n), _sort(n))
	_lambdas()
	var text := """a "long" one
	# with no comment: func f():
	pass""" + r'\d\'' + \
		"end"
	print(text, TABLE)
	@warning_ignore("integer_division")
	var half := 7 / 2
	var match := "word"
	while half > 0: half -= 1; made += 1
	print(match.length(), made)
	var late: int = await _later()
	print(late, " reads ", reads)
	print("done")
	get_tree().quit()


func _describe(n: int) -> String:
	if n == 0: return "none"
	elif n == 1 or \
			n < 0: return "one"
	elif (n == 2
			if limit > 2 else false):
		return "two"
	else: return "many"


func _sort(value: Variant) -> String:
	match value:
		0, 1: return "low"
		{"a": var inner}: return str(inner)
		var big when big > Mood.WILD:
			# A comment at the start.
			var way := Vector2.ONE
			way.x *= big
			return str(way)
		_:
			pass
	return "middle"


func _lambdas() -> void:
	var list := [3, 1, 2]
	list.sort_custom(func(a, b): return a < b)
	print(list.map(func(x): var y = x * x; return y).filter(func(x): return x > 1))
	var sum: int = list.reduce(
		func(total, x):
			for i in x:
				total += (func(): return i).call()
			return total,
		10
	)
	var table := {"f": func(): return 1, "g": func(): return 2}
	var block := func named_one(x):
		if x:
			return "yes"
		return "no"
	print(sum, table.f.call() + table.g.call(), block.call(true))


func _later() -> int:
	await get_tree().process_frame
	await get_tree().process_frame
	return 8
