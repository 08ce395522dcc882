# A run to the right, a jump up through a shelf, and a dash at a thin gate.
extends Node2D

const Parts = preload("res://parts.gd")
const ROWS: Array = [
	"#...................#",
	"#...................#",
	"#...................#",
	"#...................#",
	"#......====.........#",
	"#...................#",
	"#####################"]
const HELD: Dictionary = {"move_right": [10, 190], "jump": [45, 50], "dash": [200, 201], "move_left": [215, 235]}
const LAST_TICK: int = 250

var tick: int = 0


func _ready() -> void:
	$Ground.tile_set = Parts.tile_set()
	for row in range(ROWS.size()):
		for column in range(ROWS[row].length()):
			$Ground.set_cell(column, row, "#=".find(ROWS[row][column]))


func _physics_process(_delta: float) -> void:
	tick += 1
	for action in HELD:
		if tick == HELD[action][0]:
			Input.action_press(action)
		elif tick == HELD[action][1]:
			Input.action_release(action)
	if tick == LAST_TICK:
		get_tree().quit()
