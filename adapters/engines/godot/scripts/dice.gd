## Seeds each generator from the run's seed, where Godot would take one from the clock.

const Link := preload("link.gd")
const MOST_KEPT: int = 32

var _seed: int = Link.take("seed")
var _seeds_given: int = 0
var _given: Dictionary = {}  # The seed of each generator, by its id.


func _init() -> void:
	seed(next_seed())


func next_seed() -> int:
	_seeds_given += 1
	return rand_from_seed(_seed * 1000003 + _seeds_given)[0]


func randomize_all() -> void:
	seed(next_seed())


func new_generator() -> RandomNumberGenerator:
	var generator := RandomNumberGenerator.new()
	seed_anew(generator)
	return generator


func seed_anew(generator: RandomNumberGenerator) -> void:
	generator.seed = next_seed()
	_given[generator.get_instance_id()] = generator.seed
	if _given.size() > MOST_KEPT:
		_forget_one()


## A generator to which the game has given a seed of its own keeps that.
func seed_all(number: int) -> void:
	_seed = number
	_seeds_given = 0
	seed(next_seed())
	for id: int in _given:
		var generator: RandomNumberGenerator = instance_from_id(id)
		if generator and generator.seed == _given[id]:
			generator.seed = next_seed()
			_given[id] = generator.seed


## One that is gone, or else the newest but one, as a game's first generators are its main ones.
func _forget_one() -> void:
	var ids: Array = _given.keys()
	var gone: Array = ids.filter(func(id: int) -> bool: return not is_instance_id_valid(id))
	_given.erase(gone[0] if gone else ids[-2])
