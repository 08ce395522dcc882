# Plays the function that CASE in the environment names. Each is called before every tick, with its number.
extends Node2D

const Parts = preload("res://parts.gd")
const Mover = preload("res://mover.gd")

var tick: int = 0
var last_tick: int = 20

onready var graze: Node = get_node("/root/Graze")


func _physics_process(_delta: float) -> void:
	call(OS.get_environment("CASE"))
	tick += 1
	if tick == last_tick:
		get_tree().quit()


func mover(called: String, at: Vector2, velocity: Vector2) -> Node2D:
	var node: Node2D = Parts.add(self, Mover.new(), called, at, Parts.box(2, 2))
	node.velocity = velocity
	node.collision_layer = 0
	return node


func wall(called: String, at: Vector2, shape: Shape2D) -> Node2D:
	return Parts.add(self, StaticBody2D.new(), called, at, shape)


# A shape that is recorded too large gives `sunk` or `tunnel`, and one that is too small `gap`.
func pelt(target: Vector2) -> void:
	last_tick = 45
	for i in range(12):
		var way: Vector2 = Vector2.RIGHT.rotated(TAU * i / 12 + 0.1)
		mover("Shot", target - way * 60, way * 120).bounces = true


func tiles() -> void:
	if tick > 0:
		return
	for variant in range(4):
		var map: TileMap = Parts.map(self, ["Plain", "Centred", "Scaled", "Turned"][variant])
		map.position = Vector2(-500, 400 * variant - 300)
		map.centered_textures = variant == 1
		map.scale = Vector2(1.25, 0.75) if variant == 2 else Vector2.ONE
		map.rotation = 0.1 if variant == 3 else 0.0
		for i in range(10):
			var tile: int = Parts.Tile.WEDGE if i < 8 else [Parts.Tile.BALL, Parts.Tile.ATLAS][i - 8]
			if tile != Parts.Tile.BALL or variant != 2:  # Godot cannot stretch a circle.
				map.set_cell(i * 12 - 24, -1, tile, i & 1, i & 2, i & 4, Vector2(1, 2))
				pelt(map.to_global(Vector2(i * 12 - 23.5, -0.25) * 16))
		map.set_cell(-23, -1, Parts.Tile.SCENERY)


func shapes() -> void:
	if tick > 0:
		return
	var corners: Array = [Vector2(-20, -20), Vector2(20, -20), Vector2(0, 0), Vector2(20, 20), Vector2(-20, 20)]
	var all: Array = [
		Parts.box(20, 8),
		Parts.shape_of("CircleShape2D", {"radius": 15}),
		Parts.shape_of("CapsuleShape2D", {"radius": 8, "height": 24}),
		Parts.shape_of("SegmentShape2D", {"a": Vector2(-20, 0), "b": Vector2(20, 5)}),
		Parts.shape_of("ConvexPolygonShape2D", {"points": [corners[0], corners[1], corners[4]]})]
	for i in range(all.size()):
		var node: Node2D = wall("Wall", Vector2(300 * i, 0), all[i])
		node.rotation = 0.5
		node.scale = Vector2(-1.25, 1.25)
		node.get_child(0).position = Vector2(3, 2)
		pelt(node.position)
	var polygon: CollisionPolygon2D = CollisionPolygon2D.new()
	polygon.polygon = corners
	wall("Notched", Vector2(-300, 0), null).add_child(polygon)
	pelt(Vector2(-300, 0))
	# Godot 3.2 lets bodies sink into these two.
	var ends: Array = [corners[0], corners[1], corners[1], corners[3]]
	var _lines: Node2D = wall("Lines", Vector2(0, 300), Parts.shape_of("ConcavePolygonShape2D", {"segments": ends}))
	var _plane: Node2D = wall("Plane", Vector2(0, 500), Parts.shape_of("LineShape2D", {"normal": Vector2.UP}))


func filters() -> void:
	if tick == 0:
		for i in range(7):
			var called: String = ["Solid", "OtherLayer", "Masking", "Opened", "Excepted", "Switched", "Shrunk"][i]
			var node: Node2D = wall(called, Vector2(20, 100 * i), Parts.box(2, 20))
			node.collision_layer = 2 if i in [1, 2] else 1
			node.collision_mask = 4 if i == 2 else 0
			mover("At" + called, Vector2(0, 100 * i + 10), Vector2(120, 0)).collision_layer = 4
		var _sensor: Node2D = Parts.add(self, Area2D.new(), "Sensor", Vector2(20, 110), Parts.box(4, 4))
		$Sensor.collision_mask = 4
	elif tick == 10:
		$Opened.get_child(0).disabled = true
		$AtExcepted.pass_through($Excepted)
		$AtSwitched.collision_mask = 2
		$Shrunk.get_child(0).shape.extents = Vector2(2, 2)


func roles() -> void:
	if tick == 0:
		var _ground: Node2D = wall("Ground", Vector2(0, 0), Parts.box(100, 10))
		var _lift: Node2D = Parts.add(self, KinematicBody2D.new(), "Lift", Vector2(), Parts.box(10, 2))
		var _crate: Node2D = Parts.add(self, RigidBody2D.new(), "Crate", Vector2(50, -50), Parts.box(4, 4))
		$Crate.mode = RigidBody2D.MODE_STATIC
	$Lift.position.y -= 1
	if tick == 10:
		$Crate.mode = RigidBody2D.MODE_RIGID


func changing_tiles() -> void:
	if tick == 0:
		var map: TileMap = Parts.map(self, "Map")
		map.set_cell(1, 0, Parts.Tile.BLOCK)
		var _digger: Node2D = mover("Digger", Vector2(10, 8), Vector2(180, 0))
	elif tick == 5:
		$Map.set_cell(1, 0, -1)
		$Map.set_cell(2, 0, Parts.Tile.ATLAS, false, false, false, Vector2(1, 2))
	elif tick == 17:
		for i in range(300):
			$Map.set_cell(i, 9, Parts.Tile.WEDGE)


func moving_tiles() -> void:
	if tick == 0:
		var map: TileMap = Parts.map(self, "Map")
		for row in range(250):
			map.set_cell(1, row, Parts.Tile.BLOCK)
		var _pusher: Node2D = mover("Pusher", Vector2(10, 8), Vector2(60, 0))
	elif tick > 9:
		$Map.position.y += 0.25


func states() -> void:
	if tick == 0:
		var _hero: Node2D = mover("Hero", Vector2(), Vector2())
		$Hero.set_physics_process(false)
		$Hero.add_child(preload("res://machine.gd").new())


func bullets() -> void:
	if tick > 0:
		get_child(0).free()
	var _bullet: Node2D = mover("Bullet", Vector2(0, 100 * tick), Vector2(60, 0))


func scene_change() -> void:
	if tick == 0:
		var _hero: Node2D = mover("Hero", Vector2(), Vector2(60, 0))
		graze.wall("own", Rect2(0, 50, 10, 10))
	elif tick == 5:
		var _error: int = get_tree().change_scene("res://level.tscn")


func by_hand() -> void:
	if tick == 0:
		graze.record({"tolerance": 0.25, "actions": {"hop": "jump"}}).log("a \"line\"\n")
		graze.grid([[0, 0, 2], [1, 1, 3]], 16, [1], {"one_way": [2], "deadly": [3]})
		var flat: PoolIntArray = [0, 1, 1, 0]
		graze.grid(flat, Vector2(8, 4), [1], {"columns": 2, "origin": Vector2(99, 0), "id": "flat"})
		graze.wall("ramp", {"points": [0, 90, 10, 90, 10, 80]})
		Input.action_press("hop")
		var _ghost: Node2D = mover("Ghost", Vector2(0, -50), Vector2())
	if tick < 10:
		graze.body("hero", {"rect": Rect2(tick, 6, 4, 10), "state": "run"})  # By hand.
		graze.contact("hero", "map", {"normal": Vector2.UP})
	if tick == 5:
		graze.cell("map", 2, 0, ".")
		graze.remove("ramp")
		graze.mark("ray", {"shape": "polyline", "points": PoolVector2Array([Vector2(), Vector2(5, 5)])})
		graze.event("goal", {"a": $Ghost})
		$Ghost.position.y = 200
		graze.body($Ghost, {"teleport": true})


func not_finite() -> void:
	if tick == 0:
		var _hero: Node2D = mover("Hero", Vector2(), Vector2())
	elif tick == 5:
		$Hero.set_physics_process(false)
		$Hero.velocity = Vector2(NAN, INF)


func kept() -> void:
	last_tick = 300
	if tick == 0:
		var _recorder: Node = graze.record({"keep_seconds": 1, "save_key": "f5"})
		Parts.map(self, "Map").set_cell(9, 9, Parts.Tile.BLOCK)
		var _wall: Node2D = wall("Wall", Vector2(20, 0), Parts.box(2, 20))
		var _hero: Node2D = mover("Hero", Vector2(), Vector2(60, 0))
		var _brief: Node2D = mover("Brief", Vector2(0, 90), Vector2())
	elif tick == 20:
		$Map.set_cell(9, 9, -1)
		$Brief.free()
	elif tick == 270:
		var key: InputEventKey = InputEventKey.new()
		key.scancode = KEY_F5
		key.pressed = true
		Input.parse_input_event(key)


func never_saved() -> void:
	if tick == 0:
		var _recorder: Node = graze.record({"keep_seconds": 1})
	graze.body("hero", Rect2(0, 0, 4, 4))


func nothing() -> void:
	pass


func wrong_use() -> void:
	if tick == 0:
		var _recorder: Node = graze.record({"save_key": "F99", "flie": "a", "where": "no", "actions": {"leap": "jump"}})
		var _hero: Node2D = mover("Hero", Vector2(), Vector2())
	graze.body("shapeless", {"x": 1})
	graze.grid([1, 0], 16, [1])
	graze.cell("nowhere", 0, 0, "#")
