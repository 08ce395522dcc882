# Loads level.tscn, and writes which of points.json are in a solid, and which are within 0.3 px of one.
extends SceneTree

var _steps: int = 0


func _initialize() -> void:
	root.add_child(load("res://level.tscn").instance())
	var _error: int = connect("physics_frame", self, "_step")


func _step() -> void:
	_steps += 1
	if _steps != 3:  # A tile map makes its bodies a frame late.
		return
	var file := File.new()
	var _error: int = file.open("res://points.json", File.READ)
	var points: Array = parse_json(file.get_as_text())
	file.close()
	_write("res://solid.json", _touched(points, 0.001))
	_write("res://near.json", _touched(points, 0.3))
	quit()


func _touched(points: Array, reach: float) -> Array:
	var space: Physics2DDirectSpaceState = root.world_2d.direct_space_state
	var found: Array = []
	for index in points.size():
		for way in 16:
			var point := Vector2(points[index][0], points[index][1]) + Vector2(reach, 0).rotated(way * TAU / 16)
			if not space.intersect_point(point, 1).empty():
				found.append(index)
				break
	return found


func _write(path: String, indices: Array) -> void:
	var file := File.new()
	var _error: int = file.open(path, File.WRITE)
	file.store_string(to_json(indices))
	file.close()
