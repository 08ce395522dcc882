# Prints what the recorder costs a game of 100 moving bodies, with `where` on. From this folder:
#
#     godot3-server --fixed-fps 60 -s bench.gd
extends SceneTree

const Hopper = preload("res://hopper.gd")
const BODIES: int = 100
const FRAMES: int = 600
const COLUMNS: int = 40
const ROWS: int = 20
const TRACE: String = "user://bench.grazetrace"

var recorder: Node
var costs: Array = []  # Microseconds


func _initialize() -> void:
	var source: String = ProjectSettings.globalize_path("res://") + "../../../../resources/recorders/graze_recorder.gd"
	recorder = load(source).new().record({"file": TRACE})
	root.add_child(recorder)
	root.add_child(level())
	seed(1)
	for _i in range(BODIES):
		root.add_child(Hopper.new())


# The recorder's tick is called from here, so that none of the game's own time is counted. Godot has no CPU clock,
# so the lower quartile leaves out the frames in which another program had the processor.
func _idle(delta: float) -> bool:
	recorder.set_physics_process(false)
	var start: int = OS.get_ticks_usec()
	recorder._physics_process(delta)
	costs.append(OS.get_ticks_usec() - start)
	if costs.size() < FRAMES:
		return false
	costs.sort()
	print("Godot: %.2f ms a frame for %d bodies" % [costs[FRAMES >> 2] / 1000.0, BODIES])
	var _error: int = Directory.new().remove(TRACE)
	quit()
	return true


func level() -> TileMap:
	var block: RectangleShape2D = RectangleShape2D.new()
	block.extents = Vector2(16, 16)
	var map: TileMap = TileMap.new()
	map.cell_size = Vector2(32, 32)
	map.tile_set = TileSet.new()
	map.tile_set.create_tile(0)
	map.tile_set.tile_set_texture(0, ImageTexture.new())
	map.tile_set.tile_set_region(0, Rect2(0, 0, 32, 32))
	map.tile_set.tile_add_shape(0, block, Transform2D(0, Vector2(16, 16)))
	for row in range(ROWS):
		for column in range(COLUMNS):
			if column in [0, COLUMNS - 1] or row == ROWS - 1:
				map.set_cell(column, row, 0)
	return map
