# Records a game for Graze, the 2D collision debugger. For Godot 3.2 to 4, with no dependencies. MIT licence.
#
#     [autoload]
#     Graze="*res://graze_recorder.gd"
#
# That entry in project.godot records the whole tree. Settings go in a [graze] section there, or to Graze.record().
# This file keeps to the syntax that Godot 3 and 4 share, and reaches what differs by name.
# warning-ignore-all:return_value_discarded
extends Node

enum Role { BODY, WALL, AREA }

# What neither version can say in the other's words. One of the two is compiled at the start.
const GODOT_3 = """extends Reference
func create(path):
	var file = File.new()
	return file if file.open(path, File.WRITE) == OK else null
func listen(source, what, target, method, binds):
	if not source.is_connected(what, target, method):
		source.connect(what, target, method, binds)
func join(texts, between): return PoolStringArray(texts).join(between)
func hull(points): return Array(Geometry.convex_hull_2d(PoolVector2Array(points)))
func key_named(text): return OS.find_scancode_from_string(text)
func tick_rate(): return Engine.iterations_per_second
func run_last(node):
	node.process_priority = 1 << 30
	node.pause_mode = Node.PAUSE_MODE_PROCESS
"""
const GODOT_4 = """extends RefCounted
func create(path): return FileAccess.open(path, FileAccess.WRITE)
func listen(source, what, target, method, binds):
	if not source.is_connected(what, Callable(target, method).bindv(binds)):
		source.connect(what, Callable(target, method).bindv(binds))
func join(texts, between): return between.join(PackedStringArray(texts))
func hull(points): return Array(Geometry2D.convex_hull(PackedVector2Array(points)))
func convex_parts(points): return Geometry2D.decompose_polygon_in_convex(points)
func key_named(text): return OS.find_keycode_from_string(text)
func tick_rate(): return Engine.physics_ticks_per_second
func run_last(node):
	node.process_priority = 1 << 30
	node.set("process_physics_priority", 1 << 30)
	node.process_mode = Node.PROCESS_MODE_ALWAYS
"""

const DEFAULTS = {"file": "", "keep_seconds": 0, "save_key": "F9", "where": true, "actions": {}}
const HEADER_KEYS = ["tolerance", "ignore", "source_root"]
const FORMAT_KEYS = [
	"x", "y", "vx", "vy", "angle", "health", "grounded", "gone", "static", "shape", "w", "h", "r", "base", "height",
	"points", "motion", "solid", "one_way", "deadly", "damage", "goal", "opens", "climbable", "speed_factor",
	"friction", "hurtbox", "marker", "tags", "ignores", "color", "visible", "properties"]
const FRAME_KEYS = ["teleport", "via", "wanted", "where"]
const VELOCITY_NAMES = ["linear_velocity", "velocity", "_velocity", "vel", "_vel", "motion", "_motion"]
const GROUNDED_NAMES = ["grounded", "is_grounded", "on_ground", "is_on_ground", "on_floor"]
const STATE_NAMES = ["state", "_state", "current_state", "active_state"]
const SIZE_NAMES = ["extents", "size", "radius", "height", "a", "b", "points", "segments", "normal", "d", "distance"]
const KEY_WORDS = {
	"left": "left", "right": "right", "up": "up", "down": "down", "jump": "jump", "dash": "dash",
	"crouch": "down", "duck": "down", "drop": "down"}
const UI_ACTIONS = {"ui_left": "left", "ui_right": "right", "ui_up": "up", "ui_down": "down", "ui_accept": "jump"}
const ACTION_PREFIXES = ["ui", "player", "p1", "1", "game", "input", "key", "move", "walk", "run", "go"]
# For lines in lower case, without spaces and underscores, so that they fit C# too.
const PATTERNS = {
	"slide": ["*moveandslide(*", "*moveandslidewithsnap(*"],
	"collide": ["*moveandcollide(*", "*testmove(*"],
	"push": ["*apply*impulse(*", "*apply*force(*", "*add*force(*", "linearvelocity*=*"],
	"put": [
		"position=*", "position+=*", "position-=*", "position.x=*", "position.x+=*", "position.x-=*",
		"position.y=*", "position.y+=*", "position.y-=*", "translate(*", "setposition(*", "setglobalposition(*"],
	"floor": ["*isonfloor*"],
	"exception": ["*collisionexceptionwith*"]}
const WHOLE_CELL = '"polygons":[[[0,0],[1,0],[1,1],[0,1]]],"one_way":%s'

const MOST_FIELDS = 16  # Of a script's variables, for `properties`.
const MOST_LOOSE_CELLS = 200  # More new cells than this that fit no layer of the header begin another run.
const CELLS_A_TICK = 10000  # Godot signals no change of a cell, so a larger map is compared less often.
const AREA_NAP = 8  # Ticks between looks at an area that keeps still. It blocks nothing, so that raises no finding.
const PATIENCE = 30.0  # Seconds with no body before that is pointed out.
const FAR = 100000.0  # px; the size that stands for a half-plane.
const BEND = 0.2  # px from both ends of a move at which a collision is a corner of its way.
const JOLT = 2.0  # px that a body may go beyond its velocity and still be taken to have slid there.


# One convex shape or line of a node or a tile.
class Piece:
	var kind: String = "polygon"
	var half: Vector2 = Vector2()  # Of a rect, circle or capsule.
	var points: Array = []
	var at: Transform2D = Transform2D()  # In its node or cell.
	var one_way: bool = false
	var shape: Shape2D = null
	var index: int = 0  # Among the shapes of its node, as a collision counts them.
	var id: String = ""
	var quoted: String = ""
	var box: Rect2 = Rect2()  # From its node's place, along the world's axes, with room for the collision margin.
	var opening: String = ""  # Of its entry in a frame.


# A CollisionObject2D.
class Thing:
	# What each tick reads comes first and together, since a crowd does not stay in the processor's cache.
	var node: Node2D = null
	var role: int = -1
	var probe: Expression = null  # Gives [what shapes it, its fields, its velocity, grounded, slide count].
	var inputs: Array = []
	var look = null
	var has_more: bool = false  # It has state that the probe cannot see.
	var values: Array = []
	var place: Transform2D = Transform2D()
	var start: Vector2 = Vector2()  # These two are the ends of its last move.
	var end: Vector2 = Vector2()
	var velocity = null
	var grounded = null
	var wanted = null
	var bends = null
	var where: String = ""
	var piece: Piece = null  # If it has just one. The next three are that piece's.
	var opening: String = ""
	var offset: Vector2 = Vector2()
	var box: Rect2 = Rect2()
	var moves: Array = []  # These three are the recorder's own, which it empties in place.
	var contacts: Array = []
	var plain_maps: Dictionary = {}
	var hit_piece = null  # These four are of its last contact, which is mostly the next one too.
	var hit_other: String = ""
	var hit_normal: Vector2 = Vector2()
	var hit_text: String = ""

	var id: String = ""
	var stem: String = ""
	var pieces: Array = []
	var by_index: Dictionary = {}
	var keys: Array = []
	var texts: Array = []
	var tells_floor: bool = false
	var lines: Dictionary = {}  # Lists of [where, text], by the keys of PATTERNS.
	var machine = null  # The node whose variable `state_name` holds the node of its state.
	var state_name: String = ""
	var filter: Array = []
	var exceptions: Array = []
	var more: Array = []
	var wakes: int = 0
	var recorder = null

	# These run for every body in every tick. So they are here, where its variables cost least, and check no types.
	func follow(step) -> void:
		var now = node.global_transform
		start = end
		end = now.origin
		place.origin = end
		var is_turned = now != place and (now.x != place.x or now.y != place.y)  # A NaN origin is unequal too.
		var read = probe.execute(inputs, null, false) if inputs else null
		if (read == null or read[0] != look or (is_turned and not recorder._only_turns(self, place, now))
				or (has_more and recorder._more_of(self) != more)):
			read = recorder._read_anew(self)
			if read == null:
				return
		if is_turned:
			place = now
		if role == Role.BODY:
			follow_body(read, is_turned, step)
		elif is_turned or start != end:
			recorder._report_pieces(self, is_turned, "")
		elif role == Role.AREA and not node.get_parent() is CollisionObject2D:
			wakes = recorder._clock + AREA_NAP

	func follow_body(read, is_turned, step) -> void:
		wanted = null
		bends = null
		if read[4]:
			follow_slide(read[4])
		var text = state_text(read) if read[1] != values or read[3] != grounded else ""
		var was = velocity
		velocity = read[2]
		if velocity != was and velocity is Vector2:
			if was == null or not velocity.length_squared() < INF:
				text = str(',"vx":', recorder._json(velocity.x), ',"vy":', recorder._json(velocity.y), text)
			elif velocity.x == was.x:
				text = str(',"vy":', velocity.y, text)
			else:
				text = str(',"vx":', velocity.x, ',"vy":', velocity.y, text)
		elif start == end and wanted == null and not is_turned and not text:
			return
		var way = end.distance_to(start)
		if way > JOLT and where and was != null and way > was.length() * step + JOLT:
			recorder._report_pieces(self, is_turned, text + recorder._where_moved(self, start, was))
		elif is_turned or not opening or not way < INF:
			recorder._report_pieces(self, is_turned, text + where)
		elif wanted == null:
			var at = place * offset
			moves.append(str(opening, at.x, ',"y":', at.y, text, where, "}"))
		else:
			report_slide(text)

	# A body that runs on a floor mostly has one corner and gets the x that it wants, so that case takes fewest steps.
	func report_slide(text) -> void:
		var at = place * offset
		var shift = at - end
		var aim = wanted + shift
		var x = str(at.x)
		if bends and bends.size() == 1:
			var bend = bends[0] + shift
			moves.append(str(opening, x, ',"y":', at.y, ',"wanted":[', x if aim.x == at.x else aim.x, ",", aim.y,
					'],"via":[[', bend.x, ",", bend.y, "]]", text, where, "}"))
		else:
			moves.append(str(opening, x, ',"y":', at.y, ',"wanted":[', x if aim.x == at.x else aim.x, ",", aim.y,
					"]", recorder._via_text(bends, shift) if bends else "", text, where, "}"))

	# Godot keeps a body's collisions until its next move_and_slide, and counts their travel from where that began.
	# So one is believed only if its point lies at the body, there or at the end of the tick.
	func follow_slide(count) -> void:
		var corner = start
		var is_on_way = true
		for i in count:
			var hit = node.get_slide_collision(i)
			var own = piece if opening else recorder._own_piece(self, hit)
			if own == null:
				continue
			var around = box if opening else own.box
			corner += hit.get_travel()
			is_on_way = is_on_way and around.has_point(hit.get_position() - corner)
			if is_on_way:
				if i == 0:
					wanted = corner + hit.get_remainder()
				if corner.distance_to(start) > BEND and corner.distance_to(end) > BEND and start != end:
					bends = bends + [corner] if bends else [corner]
			if is_on_way or around.has_point(hit.get_position() - end):
				report_hit(own, hit, i > 0)

	func report_hit(own, hit, may_repeat) -> void:
		var other = plain_maps.get(hit.get_collider_id())
		var normal = hit.get_normal()
		if other == null:
			other = recorder._other_of(self, hit.get_collider_id(), hit)
		if normal != hit_normal or other != hit_other or own != hit_piece:
			if other == null or not normal.length_squared() < INF:
				return
			hit_normal = normal
			hit_other = other
			hit_piece = own
			hit_text = str('{"a":', own.quoted, ',"b":', other, ',"normal":[', normal.x, ",", normal.y, "]}")
		elif may_repeat and hit_text in contacts:
			return
		contacts.append(hit_text)

	func state_text(read) -> String:
		var text = ""
		# is_on_floor() is false of a body that stands, too, until it slides with an up direction.
		if read[3] != grounded and (read[3] or tells_floor or (read[4] and lines.has("floor"))):
			grounded = read[3]
			tells_floor = true
			text = ',"grounded":true' if grounded else ',"grounded":false'
		return str(text, ',"properties":', properties_text(read[1])) if read[1] != values else text

	func properties_text(now) -> String:
		for i in now.size():
			var value = now[i]
			if values.size() == 0 or typeof(value) != typeof(values[i]) or value != values[i]:
				var is_number = value is int or (value is float and abs(value) < INF)
				texts[i] = str(keys[i], value if is_number else recorder._json(value))
		values = now
		return str("{", recorder._engine.join(texts, ","), "}")


# One layer of the trace's scene: a grid, or one physics layer of one layer of a tile map.
class Sheet:
	var node: Node2D = null
	var id: String = ""
	var quoted: String = ""
	var layer: int = -1  # Of a Godot 4 TileMap.
	var physics: int = 0
	var place: Transform2D = Transform2D()
	var size: Vector2 = Vector2()
	var tile_set = null
	var moved_at: int = -2
	var data = null
	var tiles: Dictionary = {}  # By cell: which tile, and how it is flipped.
	var pieces: Dictionary = {}  # By tile.
	var fitting: Dictionary = {}  # The glyph of each tile, or "".
	var glyphs: Dictionary = {}  # By cell.
	var loose: Dictionary = {}  # By cell: the ids of the walls that stand for what no glyph can, by piece.
	var in_header: bool = false


var _four: bool = Engine.get_version_info()["major"] >= 4
var _slide_count: String = "get_slide_collision_count" if _four else "get_slide_count"
var _engine = null
var _settings: Dictionary = DEFAULTS.duplicate()
var _said: Dictionary = {}
var _file = null
var _stopped: bool = false
var _has_saved: bool = false
var _where: bool = true
var _save_key: int = 0
var _save_key_was_down: bool = false
var _actions: Dictionary = {}

var _scene: int = 0
var _arrivals: Dictionary = {}
var _things: Dictionary = {}  # By instance id, as are the next three.
var _maps: Dictionary = {}
var _inside: Dictionary = {}
var _plain_maps: Dictionary = {}  # The quoted id of each map that is one layer and nothing more.
var _bodies: Dictionary = {}  # These two have the things as their keys.
var _level: Dictionary = {}
var _sheets: Dictionary = {}  # By id.
var _scripts: Dictionary = {}
var _probes: Dictionary = {}  # By their text. Nodes of one kind share one, which keeps it in the processor's cache.
var _filters: Dictionary = {}  # [layer, mask, world] by tag.
var _filters_changed: bool = false
var _stems: Dictionary = {}
var _spare: Dictionary = {}
var _taken: Dictionary = {"bounds": true}
var _saw_body: bool = false

var _fresh: bool = true  # The next frame begins a run.
var _is_laid_out: bool = false
var _header: String = ""
var _types: Dictionary = {}
var _clock: int = 0  # Ticks since the start, where `_tick` counts within the run.
var _tick: int = 0
var _time: float = 0.0
var _step: float = 0.0
var _known: Dictionary = {}  # What the trace has said of each id, with the values as JSON.
var _changes: Dictionary = {}
var _own: Dictionary = {}  # What the game records by hand: the tick of a body's last call, or -1 for a wall.
var _moves: Array = []
var _contacts: Array = []
var _lists: Dictionary = {}
var _cells: Dictionary = {}  # All changes since the header.
var _kept: Array = []  # Stretches of a second, each of which can begin a trace.


func _init() -> void:
	var dialect: GDScript = GDScript.new()
	dialect.source_code = GODOT_4 if _four else GODOT_3
	_stopped = dialect.reload() != OK
	_engine = dialect.call("new")
	var settings: Dictionary = {}
	for property in ProjectSettings.get_property_list():
		if property["name"].begins_with("graze/"):
			settings[property["name"].trim_prefix("graze/")] = ProjectSettings.get_setting(property["name"])
	_configure(settings)


func _enter_tree() -> void:
	if not OS.is_debug_build():
		_stop("a release build is not recorded. Export with debug to get a trace.")
		return
	_engine.run_last(self)
	_engine.listen(get_tree(), "node_added", self, "_on_added", [])
	_engine.listen(get_tree(), "node_removed", self, "_on_removed", [])
	for node in _family(get_tree().root, true):
		_on_added(node)


func _exit_tree() -> void:
	if not _saw_body and not _stopped:
		_say_no_body()
	elif _kept.size() > 0 and not _has_saved:
		_say("the kept seconds were never saved. Press %s, or call save()." % _settings["save_key"])
	_close()


func _physics_process(delta: float) -> void:
	if _stopped:
		return
	if not get_tree().paused:
		_step = delta
		_time += delta
		_clock += 1
		_look_at_tree()
		_end_frame()
	var down: bool = _save_key != 0 and Input.is_key_pressed(_save_key)
	if down and not _save_key_was_down:
		save()
	_save_key_was_down = down


## Changes settings, and begins the trace anew: file, keep_seconds, save_key, where, actions, tolerance, ignore.
func record(settings: Dictionary = {}) -> Node:
	_close()
	_stopped = not OS.is_debug_build()
	_kept = []
	_fresh = true
	_configure(settings)
	return self


## Records something that moves and is no physics node, for this tick: a Rect2, or x and y (its centre) or position,
## with w and h, size, r or points. With a physics node as the id, it adds fields such as teleport.
func body(id, fields) -> void:
	_record_own(id, fields, false)


## Records a part of the level that is no physics node. It stays until it is removed or the scene changes.
func wall(id, fields) -> void:
	_record_own(id, fields, true)


func remove(id) -> void:
	if _own.erase(_id_of(id)):
		_drop(_id_of(id))


## With a normal, the way that `a` is pushed, it is a block; else a touch. `a` and `b` are nodes or ids.
func contact(a, b, fields: Dictionary = {}) -> void:
	if not _stopped:
		_contacts.append(_json(_merged(_merged(_caller(), fields), {"a": _id_of(a), "b": _id_of(b)})))


## `word` is "death", "goal", "jump", "damage" or your own. The fields a and b may be nodes.
func event(word: String, fields: Dictionary = {}) -> void:
	var all: Dictionary = _merged({"type": word}, fields)
	for key in ["a", "b"]:
		if all.has(key):
			all[key] = _id_of(all[key])
	_add("events", all)


## A key held in this tick, beside those that the input map gives.
func input(key: String) -> void:
	_add("input", key)


func log(text) -> void:
	_add("log", str(text))


## Draws a shape in this frame, such as a ray: {"shape": "polyline", "points": [from, to]}.
func mark(label: String, fields) -> void:
	_add("marks", _merged({"label": label, "shape": "point"}, _fields_of(fields)))


## Records a level kept as numbers, in rows or flat. `options` has columns, one_way, deadly, origin and id ("map").
func grid(numbers, cell_size, solid: Array, options: Dictionary = {}) -> void:
	var columns: int = options.get("columns", 0)
	if not _is_list(numbers) or numbers.size() == 0 or (columns <= 0 and not _is_list(numbers[0])):
		_say('grid() takes rows of numbers, or a flat array with {"columns": N} as its last argument.')
		return
	var sheet: Sheet = Sheet.new()
	sheet.id = options.get("id", "map")
	sheet.size = _vector_of(cell_size)
	sheet.place.origin = _vector_of(options.get("origin", 0))
	var glyphs: Dictionary = {}
	for kind in [["#", solid], ["=", options.get("one_way", [])], ["!", options.get("deadly", [])]]:
		for number in kind[1]:
			glyphs[int(number)] = kind[0]
	for i in range(numbers.size()):
		var row = numbers[i] if _is_list(numbers[i]) else [numbers[i]]
		var start: Vector2 = Vector2(0, i) if _is_list(numbers[i]) else Vector2(i % columns, int(i / float(columns)))
		for column in range(row.size()):
			if glyphs.has(int(row[column])):
				sheet.glyphs[start + Vector2(column, 0)] = glyphs[int(row[column])]
	_sheets[sheet.id] = sheet
	_taken[sheet.id] = true
	_fresh = true


## Changes a cell of a grid: "." is empty, "#" solid, "=" one-way and "!" deadly. Tile maps need no such call.
func cell(layer: String, column: int, row: int, glyph: String) -> void:
	if not _sheets.has(layer) or _sheets[layer].node != null or not glyph in [".", "#", "=", "!"]:
		_say('cell() takes the id of a grid ("map", unless grid() was given another), and one of . # = !')
		return
	_set_glyph(_sheets[layer], Vector2(column, row), glyph)


## Begins another run, as a change of scene does. Record your own walls and grids again.
func restart() -> void:
	for id in _own:
		_known.erase(id)
	_own = {}
	for sheet in _sheets.values():
		if sheet.node == null:
			_sheets.erase(sheet.id)
	_fresh = true


## Writes the kept seconds over the file.
func save() -> void:
	var header: String = ""
	for stretch in _kept:
		if stretch["begins_run"] or header == "":
			header = stretch["header"]
			_write(header + "\n" + stretch["whole"])
		else:
			_write(stretch["first"])
		for line in stretch["rest"]:
			_write(line)
	if _kept.size() > 0:
		_has_saved = true
		_close()


# Settings and messages


func _configure(settings: Dictionary) -> void:
	for key in settings:
		var value = settings[key]
		var expected = DEFAULTS.get(str(key))
		if expected == null and not str(key) in HEADER_KEYS:
			_say('"%s" is no setting. Use %s.' % [key, _engine.join(DEFAULTS.keys() + HEADER_KEYS, ", ")])
		elif expected == null or typeof(value) == typeof(expected) or (expected is int and value is float):
			_settings[str(key)] = value
		else:
			_say("the setting %s takes a value such as %s." % [key, _json(expected)])
	_where = _settings["where"]
	_save_key = _engine.key_named(_settings["save_key"])
	if _save_key == 0:
		_say('save_key "%s" is no key, so F9 saves. Use a name such as "F5" or "Home".' % _settings["save_key"])
		_save_key = KEY_F9


func _say(text: String) -> void:
	if not _said.has(text):
		_said[text] = true
		push_warning("Graze: " + text)


func _stop(text: String) -> void:
	_say(text)
	_stopped = true


func _say_no_body() -> void:
	_say("no body has been found, so there is nothing to audit. Use a RigidBody2D, or a kinematic or character body "
			+ "with a shape that calls move_and_slide or move_and_collide; or call body() in each physics tick.")


# The game's own calls


func _record_own(id, fields, is_wall: bool) -> void:
	var key: String = _id_of(id)
	var thing = _things.get(id.get_instance_id()) if id is Object else null
	if _stopped or (thing != null and thing.pieces.size() == 0):
		return
	var all: Dictionary = _sorted_out(_fields_of(fields))
	if thing == null:
		if not _known.has(key) and not (all.has("shape") and all.has("x") and all.has("y")):
			_say('"%s" needs a place and a size. Give a Rect2, or position with size, r or points.' % key)
			return
		all = _merged(all, {"static": true} if is_wall else _merged(_caller(), all))
		_own[key] = -1 if is_wall else _clock
		_taken[key] = true
		_saw_body = _saw_body or not is_wall
	_put(key, all)


# The keys that the format does not have go into `properties`.
func _sorted_out(fields: Dictionary) -> Dictionary:
	var all: Dictionary = {}
	for key in fields:
		if key in FORMAT_KEYS or key in FRAME_KEYS:
			all[key] = _merged(all.get(key, {}), fields[key]) if key == "properties" else fields[key]
		else:
			all["properties"] = _merged(all.get("properties", {}), {key: fields[key]})
	return all


# Godot's own values, as fields of the format.
func _fields_of(given) -> Dictionary:
	if given is Rect2:
		return _fields_of({"rect": given})
	if not given is Dictionary:
		return {"x": given.x, "y": given.y} if given is Vector2 else {}
	var all: Dictionary = {}
	var pairs: Dictionary = {"position": ["x", "y"], "size": ["w", "h"], "velocity": ["vx", "vy"]}
	for key in given:
		var value = given[key]
		if value is Rect2 and str(key) == "rect":
			all = _merged(all, _fields_of({"position": value.position + value.size / 2, "size": value.size.abs()}))
		elif pairs.has(str(key)) and _is_vector(value):
			all = _merged(all, {pairs[str(key)][0]: value.x, pairs[str(key)][1]: value.y})
		else:
			all[{"width": "w", "height": "h", "radius": "r"}.get(str(key), str(key))] = value
	for sign_of in [["r", "circle"], ["points", "polygon"], ["w", "rect"]]:
		if all.has(sign_of[0]) and not all.has("shape"):
			all["shape"] = sign_of[1]
	return _merged(_merged({"x": 0, "y": 0}, all), {"points": _paired(all["points"])}) if all.has("points") else all


func _paired(points) -> Array:
	if points.size() == 0 or not (points[0] is float or points[0] is int):
		return Array(points)
	var pairs: Array = []
	for i in range(0, points.size() - 1, 2):
		pairs.append([points[i], points[i + 1]])
	return pairs


# Godot gives a stack only under its debugger, as when the editor runs the game.
func _caller() -> Dictionary:
	if _where and OS.is_debug_build() and not _stopped:
		var stack = get_stack()
		for level in (stack if stack != null else []):
			if level["source"] != get_script().resource_path:
				return {"where": "%s:%d" % [level["source"].trim_prefix("res://"), level["line"]]}
	return {}


func _id_of(what) -> String:
	if not what is Node:
		return str(what)
	var key: int = what.get_instance_id()
	if _arrivals.has(key) and not _stopped:
		_adopt(what)
	if _maps.has(key):
		return _maps[key][0].id
	return _things[key].id if _things.has(key) else _stem_of(what)


# The tree


func _on_added(node: Node) -> void:
	if node is CollisionObject2D or node.is_class("TileMap") or node.is_class("TileMapLayer"):
		_arrivals[node.get_instance_id()] = node
	_note_shape(node)


func _on_removed(node: Node) -> void:
	var key: int = node.get_instance_id()
	_arrivals.erase(key)
	_note_shape(node)
	if _things.has(key):
		_forget(_things[key])
	for sheet in _maps.get(key, []):
		_forget_sheet(sheet)
	_maps.erase(key)
	if key == _scene:
		restart()


func _note_shape(node: Node) -> void:
	if (node is CollisionShape2D or node is CollisionPolygon2D) and node.get_parent() != null:
		var thing = _things.get(node.get_parent().get_instance_id())
		if thing != null:
			thing.inputs = []
			thing.wakes = 0


func _family(node: Node, with_physics_nodes: bool) -> Array:
	var all: Array = [node]
	for child in node.get_children():
		if with_physics_nodes or not child is CollisionObject2D:
			all += _family(child, with_physics_nodes)
	return all


func _look_at_tree() -> void:
	if get_tree().current_scene != null:
		_scene = get_tree().current_scene.get_instance_id()
	for node in _arrivals.values():
		_adopt(node)
	for sheet in _sheets.values():
		if sheet.node != null:
			_follow_sheet(sheet)
	_is_laid_out = _fresh and _known.size() > 0
	if _is_laid_out:
		_lay_out()
	_plain_maps.clear()
	for key in _maps:
		if _maps[key].size() == 1 and _maps[key][0].in_header and _maps[key][0].loose.size() == 0:
			_plain_maps[key] = _maps[key][0].quoted
	for thing in _level.keys():  # First, since the bodies' contacts name its pieces.
		if thing.wakes <= _clock:
			thing.follow(_step)
	for thing in _bodies.keys():
		thing.follow(_step)
	if _filters_changed:
		_filters_changed = false
		for thing in _things.values():
			_put_ignores(thing)
	for key in _inside:
		_report_touches(_things[key], _inside[key])


func _adopt(node: Node2D) -> void:
	_arrivals.erase(node.get_instance_id())
	if not node is CollisionObject2D:
		_adopt_map(node)
		return
	var thing: Thing = Thing.new()
	thing.node = node
	thing.recorder = self
	thing.moves = _moves
	thing.contacts = _contacts
	thing.plain_maps = _plain_maps
	thing.lines = _lines_about(node)
	thing.role = _role_of(thing)
	thing.stem = _stem_of(node)
	thing.id = _take_id(thing.stem, thing.role)
	_find_machine(thing)
	thing.place = node.global_transform
	thing.end = thing.place.origin
	_things[node.get_instance_id()] = thing
	_group_of(thing)[thing] = true
	if node is Area2D:
		_engine.listen(node, "body_entered", self, "_on_entered", [node])
		_engine.listen(node, "area_entered", self, "_on_entered", [node])
		_engine.listen(node, "body_exited", self, "_on_exited", [node])
	_reform(thing)


func _forget(thing: Thing) -> void:
	for piece in thing.pieces:
		_drop(piece.id)
	_give_back(thing.id, thing.stem, thing.role)
	_things.erase(thing.node.get_instance_id())
	_group_of(thing).erase(thing)
	_inside.erase(thing.node.get_instance_id())


func _group_of(thing: Thing) -> Dictionary:
	return _bodies if thing.role == Role.BODY else _level


func _is_character(node: Node) -> bool:
	return node.is_class("CharacterBody2D") or node.is_class("KinematicBody2D")


# A character that never tests its way, such as an animated lift, is a part of the level.
func _role_of(thing: Thing) -> int:
	var node = thing.node
	if node is Area2D:
		return Role.AREA
	if node is RigidBody2D:
		var is_frozen: bool = node.get("freeze") if _four else node.get("mode") in [1, 3]
		return Role.WALL if is_frozen else Role.BODY
	if not _is_character(node) or (not _four and node.get("motion/sync_to_physics")):
		return Role.WALL
	var has_slid: bool = thing.role == Role.BODY or node.call(_slide_count) > 0
	var is_unread: bool = node.get_script() != null and not node.get_script().has_source_code()
	return Role.BODY if has_slid or is_unread or thing.lines.has("slide") or thing.lines.has("collide") else Role.WALL


# Ids


func _stem_of(node: Node) -> String:
	var stem: String = str(node.name)
	if stem.begins_with("@"):
		stem = stem.split("@")[1]
	var scene_file: String = node.get("scene_file_path" if _four else "filename")
	var parent = node.get_parent()
	if stem == "" or stem == node.get_class():
		if scene_file != "":
			return scene_file.get_file().get_basename()
		if node is CollisionObject2D and parent is Node2D and parent != get_tree().current_scene:
			return _stem_of(parent) + ("." + node.get_class() if parent is CollisionObject2D else "")
		return node.get_class()
	return _id_of(parent) + "." + stem if node is Area2D and parent is CollisionObject2D else stem


# An id comes back only in the same role, and not in the very next frame of a run.
func _take_id(stem: String, role: int) -> String:
	var spare: Array = _spare.get(str(role, stem), [])
	for i in range(spare.size()):
		if _fresh or spare[i][1] + 1 < _clock:
			var free_id: String = spare[i][0]
			spare[i] = spare[-1]
			spare.pop_back()
			return free_id
	var id: String = stem
	while _taken.has(id):
		_stems[stem] = _stems.get(stem, 1) + 1
		id = str(stem, "_" if stem[stem.length() - 1] in "0123456789" else "", _stems[stem])
	_taken[id] = true
	return id


func _give_back(id: String, stem: String, role: int) -> void:
	if not _spare.has(str(role, stem)):
		_spare[str(role, stem)] = []
	_spare[str(role, stem)].insert(0 if id == stem else _spare[str(role, stem)].size(), [id, _clock])


# `where`: Godot does not say what moved a node, so the lines that can are looked up in its scripts.


func _lines_about(node: Node) -> Dictionary:
	var lines: Dictionary = {}
	for member in ([] if node is Area2D else _family(node, false)):
		var found: Dictionary = _lines_of(member)
		for key in found:
			if key != "put" or member == node:
				lines[key] = lines.get(key, []) + found[key]
	return lines


func _lines_of(node: Node) -> Dictionary:
	var lines: Dictionary = {}
	var source = node.get_script()
	while source != null:
		for key in _lines_in(source):
			lines[key] = lines.get(key, []) + _lines_in(source)[key]
		source = source.get_base_script()
	return lines


func _lines_in(source: Script) -> Dictionary:
	if not _scripts.has(source):
		var found: Dictionary = {}
		var texts = source.source_code.split("\n")
		var sets_up: bool = false
		for i in range(texts.size()):
			var text: String = _bare(texts[i].split("#")[0].split("//")[0])
			if texts[i].begins_with("func "):
				sets_up = text.split("(")[0] in ["funcready", "funcinit", "funcentertree"]
			for key in PATTERNS:
				if _has_statement(text, PATTERNS[key]) and not (key == "put" and sets_up):
					found[key] = found.get(key, []) + [[_where_text(source, i + 1), text]]
		_scripts[source] = found
	return _scripts[source]


func _bare(text: String) -> String:
	return text.strip_edges().to_lower().replace("_", "").replace(" ", "")


func _has_statement(text: String, patterns: Array) -> bool:
	for statement in text.split(":"):
		for pattern in patterns:
			if statement.trim_prefix("self.").trim_prefix("owner.").trim_prefix("global").matchn(pattern):
				return true
	return false


func _where_text(source: Script, line: int) -> String:
	var path: String = source.resource_path.trim_prefix("res://")
	return ',"where":' + _json(str(path, ":", line)) if path != "" else ""


# A body may have several state machines, of which one moves it.
func _find_machine(thing: Thing) -> void:
	for member in (_family(thing.node, false) if thing.role == Role.BODY else []):
		for key in (STATE_NAMES if member.get_script() != null else []):
			var lines: Dictionary = _lines_about(member) if member.get(key) is Node else {}
			if thing.state_name == "" and (lines.has("slide") or lines.has("collide")):
				thing.machine = member
				thing.state_name = key


func _state_of(thing: Thing):
	var state = thing.machine.get(thing.state_name) if is_instance_valid(thing.machine) else null
	return state if typeof(state) == TYPE_OBJECT and is_instance_valid(state) and state is Node else null


# A state with no such line may leave the move to the state that it is in.
func _usual_where(thing: Thing) -> String:
	var sources: Array = []
	var state = _state_of(thing)
	while state != null and state != thing.node and state != thing.machine:
		sources.append(_lines_of(state))
		state = state.get_parent()
	for lines in sources + [thing.lines]:
		for key in (["push", "put"] if thing.node is RigidBody2D else ["slide", "collide", "put"]):
			if lines.has(key):
				return lines[key][0][0]
	return ""


# For a move that its velocity does not explain: the line that fits its axis and its length best.
func _where_put(thing: Thing, move: Vector2) -> String:
	var best: String = thing.where
	var most: int = -1
	var other_axis: String = "position.y" if abs(move.x) > abs(move.y) else "position.x"
	for line in thing.lines.get("put", []) + thing.lines.get("collide", []):
		var is_step: bool = "+=" in line[1] or "-=" in line[1] or not "position" in line[1]
		var score: int = -1 if other_axis in line[1] else int(is_step == (move.length() < 64))
		if score > most:
			most = score
			best = line[0]
	return best


func _where_moved(thing: Thing, start: Vector2, velocity_before: Vector2) -> String:
	var node = thing.node
	var move: Vector2 = thing.place.origin - start
	var reach: float = max(velocity_before.length(), thing.velocity.length() if thing.velocity else 0.0) * _step
	reach = max(reach, start.distance_to(thing.wanted)) if thing.wanted != null else reach
	var unexplained: Vector2 = move
	if _is_character(node):
		reach += node.call("get_platform_velocity" if _four else "get_floor_velocity").length() * _step
		if _four and move.is_equal_approx(node.get_position_delta()):
			return thing.where
		if node.is_on_floor() and move.y > 0:  # A snap to the floor has no velocity.
			unexplained.y = 0
	return _where_put(thing, move) if unexplained.length() > reach + JOLT else thing.where


# Shapes


func _pieces_of(shape: Shape2D, at: Transform2D, one_way: bool) -> Array:
	var pieces: Array = []
	for outline in _outlines_of(shape):
		var piece: Piece = Piece.new()
		piece.kind = outline[0]
		piece.half = outline[1] if outline[1] is Vector2 else Vector2()
		piece.points = [] if outline[1] is Vector2 else outline[1]
		piece.at = at
		piece.one_way = one_way
		piece.shape = shape
		pieces.append(piece)
	return pieces


# Each is a kind with its half size or its points. A ray has none.
func _outlines_of(shape) -> Array:
	match shape.get_class():
		"RectangleShape2D":
			return [["rect", (shape.size / 2 if _four else shape.extents).abs()]]
		"CircleShape2D":
			return [["circle", Vector2(shape.radius, shape.radius)]]
		"CapsuleShape2D":
			return [["capsule", Vector2(shape.radius, shape.height / 2 + (0.0 if _four else shape.radius))]]
		"SegmentShape2D":
			return [["polyline", [shape.a, shape.b]]]
		"ConvexPolygonShape2D":
			return [["polygon", Array(shape.points)]]
		"ConcavePolygonShape2D":
			return _chains(Array(shape.segments))
		"LineShape2D", "WorldBoundaryShape2D":
			var middle: Vector2 = shape.normal * shape.get("distance" if _four else "d")
			var along: Vector2 = Vector2(-shape.normal.y, shape.normal.x) * FAR
			var behind: Vector2 = middle - shape.normal * FAR
			return [["polygon", [middle - along, middle + along, behind + along, behind - along]]]
	return []


func _chains(ends: Array) -> Array:
	var chains: Array = []
	for i in range(0, ends.size() - 1, 2):
		if chains.size() == 0 or chains[-1][1][-1] != ends[i]:
			chains.append(["polyline", [ends[i]]])
		chains[-1][1].append(ends[i + 1])
	return chains


# A curve that is stretched or skewed becomes a polygon.
func _corners_of(piece: Piece, to: Transform2D) -> Array:
	var points: Array = piece.points.duplicate()
	var half: Vector2 = piece.half
	if piece.kind == "rect":
		points = [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	elif piece.kind in ["circle", "capsule"]:
		for i in range(25):
			var point: Vector2 = Vector2(half.x, 0).rotated(PI * i / 24) + Vector2(0, half.y - half.x)
			points += [point, -point]
	for i in range(points.size()):
		points[i] = (to * points[i]).snapped(Vector2.ONE / 1024)
	if piece.kind == "polyline" or points.size() < 3:
		return points
	var hull: Array = _engine.hull(points)  # Godot takes any points as convex, where Graze refuses a crossing.
	hull.pop_back()
	return hull


# By the y axis, so that a node that is mirrored to face left is not turned.
func _angle_of(to: Transform2D) -> float:
	return atan2(0.0 - to.y.x, to.y.y)


# The fields of a piece that lies at `to` in the world, or none if it has no size.
func _form_of(piece: Piece, to: Transform2D) -> Dictionary:
	var form: Dictionary = {"shape": piece.kind, "x": to.origin.x, "y": to.origin.y, "angle": _angle_of(to)}
	var size: Vector2 = Vector2(piece.half.x * to.x.length(), piece.half.y * to.y.length()) * 2
	var is_square: bool = abs(to.x.normalized().dot(to.y.normalized())) < 0.001
	var is_even: bool = is_square and abs(to.x.length() - to.y.length()) < 0.001 * to.x.length()
	if not to.x.length() + to.y.length() + to.origin.length() < FAR * 100:
		return {}
	if (piece.kind == "rect" and is_square) or (piece.kind in ["circle", "capsule"] and is_even):
		var sizes: Dictionary = {"r": size.x / 2} if piece.kind == "circle" else {"w": size.x, "h": size.y}
		return _merged(form, sizes) if min(size.x, size.y) > 0.001 else {}
	var unturned: Transform2D = Transform2D(-form["angle"], Vector2()) * Transform2D(to.x, to.y, Vector2())
	var points: Array = _corners_of(piece, unturned)
	form["shape"] = "polyline" if piece.kind == "polyline" or points.size() < 3 else "polygon"
	return _merged(form, {"points": points}) if points.count(points.front() if points else null) < points.size() else {}


# Graze's one-way solids all face up, so one that faces another way blocks nothing there.
func _surface_of(piece: Piece, to: Transform2D) -> Dictionary:
	return {"solid": not piece.one_way or to.y.y > abs(to.y.x), "one_way": piece.one_way}


func _box_of(thing: Thing, piece: Piece, place: Transform2D) -> Rect2:
	var half: Vector2 = piece.half
	var across: Vector2 = Vector2(half.x, -half.y)
	var points: Array = piece.points if half == Vector2() else [half, -half, across, -across]
	var box: Rect2 = Rect2(place.basis_xform(piece.at * points[0]), Vector2())
	for point in points:
		box = box.expand(place.basis_xform(piece.at * point))
	return box.grow(1 + _margin_of(thing.node))


# Physics nodes


# Reads all that seldom changes: shapes, layers and which variables there are.
func _reform(thing: Thing) -> void:
	var old: Array = thing.pieces
	var node = thing.node
	thing.pieces = []
	thing.by_index = {}
	var is_whole: bool = true
	var holders: Array = Array(node.get_shape_owners()) if _takes_part(node) else []
	for holder in holders:
		if not node.is_shape_owner_disabled(holder):
			is_whole = _read_holder(thing, holder) and is_whole
	thing.where = _usual_where(thing) if _where else ""
	_note_only_piece(thing)
	_put_filter(thing)
	for piece in old:
		if not _has_piece(thing, piece.id):
			_drop(piece.id)
	_make_probe(thing, is_whole and thing.pieces.size() == 1)
	thing.values = []
	thing.texts = thing.keys.duplicate()
	thing.velocity = null
	thing.grounded = null
	thing.more = _more_of(thing) if thing.has_more else []
	_put_ignores(thing)
	_saw_body = _saw_body or (thing.role == Role.BODY and thing.pieces.size() > 0)


func _note_only_piece(thing: Thing) -> void:
	thing.piece = thing.pieces[0] if thing.pieces.size() == 1 else null
	thing.opening = thing.piece.opening if thing.piece != null else ""
	thing.offset = thing.piece.at.origin if thing.piece != null else Vector2()
	thing.box = thing.piece.box if thing.piece != null else Rect2()


# Godot 4 takes a node whose processing is disabled out of the physics.
func _takes_part(node) -> bool:
	return not _four or node.can_process() or node.get("disable_mode") != 0


func _has_piece(thing: Thing, id: String) -> bool:
	for piece in thing.pieces:
		if piece.id == id:
			return true
	return false


# Whether all its shapes could be recorded.
func _read_holder(thing: Thing, holder: int) -> bool:
	var node = thing.node
	var count: int = 0
	var one_way: bool = thing.role == Role.WALL and node.is_shape_owner_one_way_collision_enabled(holder)
	for i in range(node.shape_owner_get_shape_count(holder)):
		for piece in _pieces_of(node.shape_owner_get_shape(holder, i), node.shape_owner_get_transform(holder), one_way):
			piece.index = node.shape_owner_get_shape_index(holder, i)
			# A body goes on under its id when it swaps shapes to crouch, but a wall's shapes are each their own.
			var number: int = thing.pieces.size() if thing.role == Role.BODY else piece.index
			piece.id = thing.id if number == 0 else str(thing.id, "/", number + 1)
			piece.id += str("/", count + 1) if _has_piece(thing, piece.id) else ""
			piece.quoted = _json(piece.id)
			piece.opening = '{"id":%s,"x":' % piece.quoted
			if _put_piece(thing, piece, node.global_transform * piece.at):
				thing.pieces.append(piece)
				thing.by_index[piece.index] = thing.by_index.get(piece.index, []) + [piece]
				count += 1
	return count >= node.shape_owner_get_shape_count(holder)


func _put_piece(thing: Thing, piece: Piece, to: Transform2D) -> bool:
	var form: Dictionary = _form_of(piece, to)
	if form.size() == 0:
		return false
	if thing.role != Role.BODY:
		form = _merged(form, _surface_of(piece, to) if thing.role == Role.WALL else {"solid": false})
		form["static"] = true
	piece.box = _box_of(thing, piece, thing.node.global_transform)
	_known.get(piece.id, {}).erase("x")  # Moves are written without a word to `_known`.
	_known.get(piece.id, {}).erase("y")
	_known.get(piece.id, {}).erase("angle")
	_put(piece.id, form)
	return true


func _margin_of(node: Node) -> float:
	return node.get("safe_margin" if _four else "collision/safe_margin") if _is_character(node) else 0.0


# One Expression reads all of a node's state, several times faster than GDScript can by name.
func _make_probe(thing: Thing, may_be_grounded: bool) -> void:
	var node = thing.node
	var names: Array = ["n"]
	var terms: Array = ["n.collision_layer", "n.collision_mask"] + (["n.can_process()"] if _four else [])
	thing.inputs = [node]
	thing.has_more = thing.lines.has("exception") or thing.state_name != ""
	for holder in node.get_shape_owners():
		var child = node.shape_owner_get_owner(holder)
		if child is CollisionShape2D or child is CollisionPolygon2D:
			terms += _terms_for(child, str("s", names.size()), thing.role)
			names.append(str("s", names.size()))
			thing.inputs.append(child)
		else:
			thing.has_more = true
	var slides: String = "0"
	if node is RigidBody2D:
		terms.append("n.freeze" if _four else "n.mode")
	elif _is_character(node):
		slides = "n.%s()" % _slide_count
		terms += [slides + " > 0"] if thing.role == Role.WALL else []
	var state: String = _state_terms(thing, may_be_grounded) if thing.role == Role.BODY else "[], null, null"
	var text: String = "[[%s], %s, %s]" % [_engine.join(terms, ","), state, slides]
	if not _probes.has(text):
		_probes[text] = Expression.new()
		_probes[text].parse(text, names)
	thing.probe = _probes[text]
	var read = thing.probe.execute(thing.inputs, null, false)
	thing.look = read[0] if read is Array else null


func _terms_for(child, called: String, role: int) -> Array:
	var terms: Array = [called + ".disabled", called + ".transform"]
	terms += [called + ".one_way_collision"] if role == Role.WALL else []
	if child is CollisionPolygon2D:
		return terms + [called + ".polygon"]
	for key in SIZE_NAMES:
		if child.shape != null and child.shape.get(key) != null and not (_four and key == "extents"):
			terms.append(called + ".shape." + key)
	return terms + [called + ".shape"]


func _state_terms(thing: Thing, may_be_grounded: bool) -> String:
	var node = thing.node
	var fields: Array = []
	thing.keys = []
	for property in (node.get_script().get_script_property_list() if node.get_script() != null else []):
		var key: String = property["name"]
		var is_variable: bool = property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE != 0
		if is_variable and fields.size() < MOST_FIELDS and _is_plain(node.get(key)):
			fields.append("n." + key if Expression.new().parse("n." + key, ["n"]) == OK else "n[%s]" % _json(key))
			thing.keys.append(_json(key) + ":")
	var velocity: String = _term_for(node, VELOCITY_NAMES, TYPE_VECTOR2)
	var grounded: String = _term_for(node, GROUNDED_NAMES, TYPE_BOOL)
	if _is_character(node) and (thing.lines.has("floor") or grounded == "null"):
		grounded = "n.is_on_floor()"
	else:
		thing.tells_floor = true
	if _four and node.is_class("CharacterBody2D") and not thing.lines.has("slide") and thing.lines.has("collide"):
		velocity = velocity if "velocity" in thing.lines["collide"][0][1] else "null"  # It has one, used or not.
	return "[%s], %s, %s" % [_engine.join(fields, ","), velocity, grounded if may_be_grounded else "null"]


func _term_for(node: Node, keys: Array, type: int) -> String:
	for key in keys:
		if typeof(node.get(key)) == type:
			return "n." + key
	return "null"


# Collision exceptions, and shapes that no node stands for, such as those that a tile map lends to its parent.
func _more_of(thing: Thing) -> Array:
	var node = thing.node
	var more: Array = [_state_of(thing)]
	for holder in node.get_shape_owners():
		more.append([holder, node.shape_owner_get_shape_count(holder), node.is_shape_owner_disabled(holder)])
	if thing.lines.has("exception"):
		thing.exceptions = []
		for other in node.get_collision_exceptions():
			if other == null:  # Godot prints an error for each look at an exception that was freed.
				thing.lines.erase("exception")
			elif _things.has(other.get_instance_id()) or _arrivals.has(other.get_instance_id()):
				thing.exceptions.append(_id_of(other))
	return more + thing.exceptions


func _report_pieces(thing: Thing, is_turned: bool, text: String) -> void:
	for piece in thing.pieces:
		var to = thing.place * piece.at
		var shift = to.origin - thing.place.origin
		var more = str(',"angle":', _angle_of(to)) if is_turned else ""
		if thing.wanted != null:
			more += str(',"wanted":[', thing.wanted.x + shift.x, ",", thing.wanted.y + shift.y, "]")
		if thing.bends != null:
			more += _via_text(thing.bends, shift)
		if to.origin.length_squared() < INF:
			_moves.append(str(piece.opening, to.origin.x, ',"y":', to.origin.y, more, text, "}"))
		else:
			_moves.append(str(piece.opening, _json(to.origin.x), ',"y":', _json(to.origin.y), text, "}"))


func _only_turns(thing: Thing, old: Transform2D, place: Transform2D) -> bool:
	var turn: Transform2D = Transform2D(_angle_of(place) - _angle_of(old), Vector2())
	for piece in thing.pieces:
		if piece.one_way:
			return false
		if thing.role == Role.BODY and not thing.node is RigidBody2D:
			piece.box = _box_of(thing, piece, place)
			thing.box = piece.box
	return ((turn * old.x) - place.x).length() + ((turn * old.y) - place.y).length() < 0.00001 * old.x.length()


# A trace can change neither an id's role nor stop telling `grounded`, so those take a new id.
func _read_anew(thing: Thing):
	var told_floor: bool = thing.grounded != null
	if _role_of(thing) == thing.role:
		_reform(thing)
		var read = thing.probe.execute(thing.inputs, null, false)
		if read == null or not told_floor or read[3] != null or thing.pieces.size() == 0:
			return read
	_forget(thing)
	_adopt(thing.node)
	return null


func _via_text(corners: Array, shift: Vector2) -> String:
	var shifted: Array = []
	for corner in corners:
		shifted.append(str("[", corner.x + shift.x, ",", corner.y + shift.y, "]"))
	return str(',"via":[', _engine.join(shifted, ","), "]")


func _own_piece(thing: Thing, hit):
	var pieces: Array = []
	for holder in thing.node.get_shape_owners():
		if thing.node.shape_owner_get_owner(holder) == hit.get_local_shape():
			for i in range(thing.node.shape_owner_get_shape_count(holder)):
				pieces += thing.by_index.get(thing.node.shape_owner_get_shape_index(holder, i), [])
	return _nearest(pieces, thing.place, hit.get_position())


func _nearest(pieces: Array, place: Transform2D, point: Vector2):
	var best = null
	var least: float = INF
	for piece in pieces:
		var distance: float = _distance_to_edge(piece, place, point)
		if distance < least:
			least = distance
			best = piece
	return best


func _distance_to_edge(piece: Piece, place: Transform2D, point: Vector2) -> float:
	var corners: Array = _corners_of(piece, place * piece.at)
	var least: float = INF
	for i in range(1 if piece.kind == "polyline" else 0, corners.size()):
		var side: Vector2 = corners[i] - corners[i - 1]
		var share: float = clamp(side.dot(point - corners[i - 1]) / max(side.length_squared(), 0.000001), 0.0, 1.0)
		least = min(least, point.distance_to(corners[i - 1] + side * share))
	return least


# The id of what was hit, as JSON.
func _other_of(thing: Thing, key: int, hit):
	if _maps.has(key):
		return _tile_hit(thing, _maps[key], hit.get_position())
	var pieces = _things[key].by_index.get(hit.get_collider_shape_index()) if _things.has(key) else null
	if pieces == null:
		return null
	return (pieces[0] if pieces.size() == 1 else _nearest(pieces, _things[key].place, hit.get_position())).quoted


# Layers and masks: each pair of them is a tag, which the bodies that do not meet it ignore.


func _filter_of(node: Node2D, layer: int, mask: int) -> Array:
	return [layer, mask, node.get_world_2d().get_instance_id()]


func _set_filter(tag: String, filter: Array) -> void:
	if _filters.get(tag) != filter:
		_filters[tag] = filter
		_filters_changed = true


func _put_filter(thing: Thing) -> void:
	var node = thing.node
	thing.filter = _filter_of(node, node.collision_layer, node.collision_mask)
	if thing.role == Role.WALL:
		var tag: String = "layer_%d_mask_%d" % [node.collision_layer, node.collision_mask]
		tag += "" if node.get_world_2d() == get_tree().root.world_2d else str("_in_", node.get_viewport().name)
		_set_filter(tag, thing.filter)
		for piece in thing.pieces:
			_put(piece.id, {"tags": [tag, thing.id] if piece.id != thing.id else [tag]})


# In Godot 3 it is enough that either one's mask has the other's layer.
func _meets(own: Array, other: Array) -> bool:
	return own[2] == other[2] and (own[1] & other[0] != 0 or (not _four and own[0] & other[1] != 0))


func _put_ignores(thing: Thing) -> void:
	var ignores: Array = thing.exceptions.duplicate()
	for tag in (_filters if thing.role == Role.BODY else {}):
		if not _meets(thing.filter, _filters[tag]):
			ignores.append(tag)
	for piece in (thing.pieces if thing.role != Role.AREA else []):
		_put(piece.id, {"ignores": ignores})


# Areas. Godot signals an overlap a tick or two late: the signal is an event, and a touch is reported only while
# the shapes really overlap.


func _on_entered(other: Node, area: Node) -> void:
	var thing = _things.get(other.get_instance_id()) if other != null else null
	if thing == null or thing.role == Role.WALL or not _things.has(area.get_instance_id()):
		return
	event("entered", {"a": other, "b": area})
	if thing.role == Role.BODY:
		_inside[area.get_instance_id()] = _merged(_inside.get(area.get_instance_id(), {}), {other.get_instance_id(): 1})


func _on_exited(other: Node, area: Node) -> void:
	if other != null:
		_inside.get(area.get_instance_id(), {}).erase(other.get_instance_id())


func _report_touches(area: Thing, inside: Dictionary) -> void:
	for key in inside:
		for own in (_things[key].pieces if _things.has(key) and _things[key].role == Role.BODY else []):
			for piece in area.pieces:
				if own.shape.collide(_things[key].place * own.at, piece.shape, area.place * piece.at):
					_contacts.append(str('{"a":', own.quoted, ',"b":', piece.quoted, "}"))


# Tile maps


func _adopt_map(node) -> void:
	if node.tile_set == null:
		_arrivals[node.get_instance_id()] = node  # It may yet be given one.
		return
	# Godot 3 may lend a map's shapes to its parent, and since 4.3 a TileMap hides a TileMapLayer for each layer.
	var is_covered: bool = node.collision_use_parent if not _four else not node.get_parent().get_children().has(node)
	if is_covered:
		return
	if not _four and node.compatibility_mode:
		_say('the tiles of "%s" may be recorded out of place. Turn its compatibility_mode off.' % node.name)
	for layer in (range(node.get_layers_count()) if _four and node.is_class("TileMap") else [-1]):
		for physics in range(node.tile_set.get_physics_layers_count() if _four else 1):
			var sheet: Sheet = Sheet.new()
			sheet.node = node
			sheet.id = _take_id(_stem_of(node), -1)
			sheet.quoted = _json(sheet.id)
			sheet.layer = layer
			sheet.physics = physics
			_sheets[sheet.id] = sheet
			_maps[node.get_instance_id()] = _maps.get(node.get_instance_id(), []) + [sheet]


func _forget_sheet(sheet: Sheet) -> void:
	for at in sheet.tiles:
		_clear_cell(sheet, at)
	_sheets.erase(sheet.id)
	_give_back(sheet.id, _stem_of(sheet.node), -1)


func _follow_sheet(sheet: Sheet) -> void:
	var node = sheet.node
	if node.tile_set == null:
		return
	_set_filter(sheet.id, _sheet_filter(sheet))
	var size: Vector2 = _vector_of(node.tile_set.tile_size if _four else node.cell_size)
	if size != sheet.size or node.tile_set != sheet.tile_set:
		_reset_sheet(sheet, size)
	var changed: Array = []
	if sheet.data == null or _clock % (1 + int(sheet.tiles.size() / float(CELLS_A_TICK))) == 0:
		changed = _read_tiles(sheet)
	var keeps_moving: bool = sheet.moved_at == _clock - 1
	if node.global_transform != sheet.place:
		changed += sheet.glyphs.keys() + sheet.loose.keys()
		sheet.in_header = false
		sheet.moved_at = _clock
		sheet.place = node.global_transform
	var unfit: int = 0
	for at in ([] if keeps_moving or _fresh else changed):
		unfit += int(not sheet.loose.has(at) and _needs_header(sheet, at))
	_fresh = _fresh or unfit > MOST_LOOSE_CELLS
	for at in changed:
		if _fresh:
			_clear_cell(sheet, at)
		else:
			_draw_cell(sheet, at)


func _reset_sheet(sheet: Sheet, size: Vector2) -> void:
	for at in sheet.tiles:
		_clear_cell(sheet, at)
	sheet.in_header = sheet.in_header and size == sheet.size
	sheet.size = size
	sheet.tile_set = sheet.node.get("tile_set")
	sheet.data = null
	sheet.tiles = {}
	sheet.pieces = {}
	sheet.fitting = {}


func _sheet_filter(sheet: Sheet) -> Array:
	var node = sheet.node
	if not _four:
		return _filter_of(node, node.collision_layer, node.collision_mask)
	var is_on = node.is_layer_enabled(sheet.layer) if sheet.layer >= 0 else node.enabled and node.collision_enabled
	return _filter_of(node, node.tile_set.get_physics_layer_collision_layer(sheet.physics) if is_on else 0, 0)


# The cells that changed. Each version stores a cell as three 32-bit numbers: its place, and two for its tile.
func _read_tiles(sheet: Sheet) -> Array:
	var key: String = "layer_%d/tile_data" % sheet.layer if sheet.layer >= 0 else "tile_map_data"
	var data = sheet.node.get(key if _four else "tile_data")
	if sheet.data != null and data == sheet.data:
		return []
	sheet.data = data
	var numbers = data.slice(2).to_int32_array() if _four and sheet.layer < 0 and data.size() > 0 else data
	var old: Dictionary = sheet.tiles
	var changed: Array = []
	sheet.tiles = {}
	for i in range(0, numbers.size() - 2, 3):
		var at: Vector2 = Vector2(((numbers[i] & 0xFFFF) ^ 0x8000) - 0x8000, numbers[i] >> 16)
		var tile: int = (numbers[i + 1] & 0xFFFFFFFF) | ((numbers[i + 2] & 0x7FFFFFFF) << 32)
		sheet.tiles[at] = tile
		if old.get(at) != tile:
			changed.append(at)
		old.erase(at)
	return changed + old.keys()


# In the map's units, from the top left of the cell.
func _pieces_at(sheet: Sheet, at: Vector2) -> Array:
	var tile = sheet.tiles.get(at)
	if tile != null and not sheet.pieces.has(tile):
		sheet.pieces[tile] = _tile_pieces_4(sheet, at, tile) if _four else _tile_pieces_3(sheet, tile)
	return sheet.pieces.get(tile, [])


func _tile_pieces_3(sheet: Sheet, tile: int) -> Array:
	var tile_set = sheet.node.get("tile_set")
	var id: int = tile & 0x1FFFFFFF
	if not id in tile_set.get_tiles_ids() or tile_set.tile_get_texture(id) == null:
		return []
	var is_single: bool = tile_set.tile_get_tile_mode(id) == 0
	var size: Vector2 = tile_set.tile_get_region(id).size if is_single else tile_set.autotile_get_size(id)
	size = size if size != Vector2() else tile_set.tile_get_texture(id).get_size()
	var flip: Transform2D = _flip_of(tile >> 29)
	var flipped: Vector2 = flip * size
	var subtile: Vector2 = Vector2((tile >> 32) & 0xFFFF, tile >> 48)
	flip.origin = (flipped.abs() - flipped) / 2
	flip.origin += (sheet.size - flipped.abs()) / 2 if sheet.node.get("centered_textures") else Vector2()
	var pieces: Array = []
	for entry in tile_set.tile_get_shapes(id):
		if entry["shape"] != null and (is_single or entry["autotile_coord"] == subtile):
			pieces += _pieces_of(entry["shape"], flip * entry["shape_transform"], entry["one_way"])
	return pieces


func _tile_pieces_4(sheet: Sheet, at: Vector2, tile: int) -> Array:
	var data = sheet.node.callv("get_cell_tile_data", [sheet.layer, at] if sheet.layer >= 0 else [at])
	var flip: Transform2D = _flip_of(tile >> 60)
	var pieces: Array = []
	for i in range(data.get_collision_polygons_count(sheet.physics) if data != null else 0):
		var points = data.get_collision_polygon_points(sheet.physics, i)
		for part in (_engine.convex_parts(points) if points.size() >= 3 else []):
			var piece: Piece = Piece.new()
			for point in part:
				piece.points.append(flip * point)
			piece.at.origin = sheet.size / 2
			piece.one_way = data.is_collision_polygon_one_way(sheet.physics, i)
			pieces.append(piece)
	return pieces


# The bits flip x, flip y and transpose, of which the last is applied first.
func _flip_of(bits: int) -> Transform2D:
	var signs: Vector2 = Vector2(-1 if bits & 1 else 1, -1 if bits & 2 else 1)
	var x: Vector2 = Vector2(signs.x, 0)
	var y: Vector2 = Vector2(0, signs.y)
	return Transform2D(y, x, Vector2()) if bits & 4 else Transform2D(x, y, Vector2())


func _is_upright_grid(sheet: Sheet) -> bool:
	var node = sheet.node
	var is_square: bool = node.tile_set.tile_shape == 0 if _four else node.mode == 0 and node.cell_half_offset == 2
	return is_square and sheet.place.x.y == 0 and sheet.place.y.x == 0 and sheet.place.x.x > 0 and sheet.place.y.y > 0


# A tile type as JSON, or "" for a tile with a curve, a line or mixed surfaces.
func _type_at(sheet: Sheet, at: Vector2) -> String:
	var tile: int = sheet.tiles[at]
	if not sheet.fitting.has(tile):
		var pieces: Array = _pieces_at(sheet, at)
		var polygons: Array = []
		for piece in pieces:
			var corners: Array = _corners_of(piece, piece.at)
			var fits: bool = piece.kind in ["rect", "polygon"] and _surface_of(piece, piece.at)["solid"]
			if fits and piece.one_way == pieces[0].one_way and corners.size() >= 3:
				polygons.append([])
				for corner in corners:
					polygons[-1].append([corner.x / sheet.size.x, corner.y / sheet.size.y])
		var type: String = '"polygons":%s,"one_way":%s' % [_json(polygons), _json(pieces[0].one_way)]
		sheet.fitting[tile] = type if polygons.size() == pieces.size() else ""
	return sheet.fitting[tile]


func _needs_header(sheet: Sheet, at: Vector2) -> bool:
	if _pieces_at(sheet, at).size() == 0 or _type_at(sheet, at) == "" or not _is_upright_grid(sheet):
		return false
	return not sheet.in_header or not _types.has(_type_at(sheet, at))


func _draw_cell(sheet: Sheet, at: Vector2) -> void:
	var pieces: Array = _pieces_at(sheet, at)
	var type: String = _type_at(sheet, at) if pieces.size() > 0 and sheet.in_header else ""
	if _fresh and type != "" and not _types.has(type):
		_types[type] = char(0x100 + _types.size())
	_set_glyph(sheet, at, _types.get(type, "."))
	var walls: Dictionary = {}
	for i in range(0 if _types.has(type) else pieces.size()):
		var id: String = "%s/%d,%d" % [sheet.id, at.x, at.y] + (str("/", i + 1) if i > 0 else "")
		var to: Transform2D = _place_of_cell(sheet, at) * pieces[i].at
		var form: Dictionary = _form_of(pieces[i], to)
		if form.size() > 0:
			_put(id, _merged(_merged(form, _surface_of(pieces[i], to)), {"static": true, "tags": [sheet.id]}))
			walls[pieces[i]] = id
	_set_loose(sheet, at, walls)


func _set_loose(sheet: Sheet, at: Vector2, walls: Dictionary) -> void:
	for id in sheet.loose.get(at, {}).values():
		if not id in walls.values():
			_drop(id)
	sheet.loose[at] = walls
	if walls.size() == 0:
		sheet.loose.erase(at)


func _place_of_cell(sheet: Sheet, at: Vector2) -> Transform2D:
	var corner: Vector2 = sheet.node.call("map_to_local" if _four else "map_to_world", at)
	return sheet.place * Transform2D(0.0, corner - sheet.size / 2 if _four else corner)


func _clear_cell(sheet: Sheet, at: Vector2) -> void:
	_set_glyph(sheet, at, ".")
	_set_loose(sheet, at, {})


func _set_glyph(sheet: Sheet, at: Vector2, glyph: String) -> void:
	if sheet.glyphs.get(at, ".") == glyph:
		return
	sheet.glyphs[at] = glyph
	if glyph == ".":
		sheet.glyphs.erase(at)
	if not _fresh:
		var change: Array = [sheet.id, int(at.x), int(at.y), glyph]
		_add("cells", change)
		_cells[str(sheet.id, at)] = _json(change)


# Graze finds the cell of a layer by itself.
func _tile_hit(thing: Thing, sheets: Array, point: Vector2):
	var best = null
	var least: float = 1.0  # px
	var local: Vector2 = sheets[0].place.affine_inverse() * point
	var middle: Vector2 = _vector_of(sheets[0].node.call("local_to_map" if _four else "world_to_map", local))
	for i in range(49):  # A tile may reach past its cell.
		var at: Vector2 = middle + Vector2(i % 7 - 3, int(i / 7.0) - 3)
		for sheet in sheets:
			if (sheet.glyphs.has(at) or sheet.loose.has(at)) and _meets(thing.filter, _filters[sheet.id]):
				for piece in _pieces_at(sheet, at):
					var distance: float = _distance_to_edge(piece, _place_of_cell(sheet, at), point)
					if distance < least:
						least = distance
						best = _json(sheet.loose[at].get(piece)) if sheet.loose.has(at) else sheet.quoted
	return best if best != "null" else null


# Runs and frames


# A header is the only place for layers and tile types, so each run lays the tile maps out anew.
func _lay_out() -> void:
	_types = {WHOLE_CELL % "false": "#", WHOLE_CELL % "true": "="}
	for sheet in _sheets.values():
		sheet.in_header = sheet.node == null or (sheet.node.get("tile_set") != null and _is_upright_grid(sheet))
		for at in sheet.tiles:
			_draw_cell(sheet, at)
	for thing in _things.values():
		thing.inputs = []
		thing.wakes = 0
	_actions = _read_actions()


func _header_line() -> String:
	var types: Array = ['"!":{"name":"deadly","solid":false,"deadly":true}']
	for type in _types:
		if not _types[type] in ["#", "="]:
			types.append('"%s":{"name":"tile%d",%s}' % [_types[type], types.size(), type])
	var layers: Array = []
	for sheet in _sheets.values():
		if sheet.in_header:
			var size: Vector2 = sheet.place.basis_xform(sheet.size)
			layers.append({"id": sheet.id, "cell": size, "offset": sheet.place.origin, "patches": _patches_of(sheet)})
	var scene: String = '{"graze":1,"tile_types":{%s},"layers":%s}' % [_engine.join(types, ","), _json(layers)]
	return _json(_header_fields()).trim_suffix("}") + ',"scene":' + scene + "}"


func _header_fields() -> Dictionary:
	var header: Dictionary = {
		"graze_trace": 1, "anchor": "center", "angle_unit": "radians", "velocity": "per_second",
		"tick_rate": _engine.tick_rate()}
	for thing in _things.values():
		if _margin_of(thing.node) > 0.25:  # px; a body rests up to its margin away from a wall.
			header["tolerance"] = max(header.get("tolerance", 0.0), _margin_of(thing.node) + 0.5)
	var root: String = ProjectSettings.globalize_path("res://").trim_suffix("/")
	if root != "" and (_path() == "-" or ProjectSettings.globalize_path(_path()).get_base_dir() != root):
		header["source_root"] = root
	for key in HEADER_KEYS:
		if _settings.has(key):
			header[key] = _settings[key]
	return header


func _patches_of(sheet: Sheet) -> Array:
	var columns: Dictionary = {}
	for at in sheet.glyphs:
		if not columns.has(at.y):
			columns[at.y] = []
		columns[at.y].append(at.x)
	var patches: Array = []
	for row in columns:
		var first: int = columns[row].min()
		var glyphs: Array = []
		for column in range(first, int(columns[row].max()) + 1):
			glyphs.append(sheet.glyphs.get(Vector2(column, row), "."))
		patches.append({"at": [first, int(row)], "rows": [_engine.join(glyphs, "")]})
	return patches


# The key that each action stands for. Godot's ui_ actions count only if the game has no direction of its own.
func _read_actions() -> Dictionary:
	var actions: Dictionary = {}
	for action in InputMap.get_actions():
		var word: String = _bare(str(action)).trim_suffix("p1")
		for prefix in ACTION_PREFIXES:
			word = word.trim_prefix(prefix)
		if KEY_WORDS.has(word) and not UI_ACTIONS.has(str(action)):
			actions[str(action)] = KEY_WORDS[word]
	var own: Array = actions.values() + _settings["actions"].values()
	for action in UI_ACTIONS:
		if InputMap.has_action(action) and not "left" in own and not UI_ACTIONS[action] in own:
			actions[action] = UI_ACTIONS[action]
	for action in _settings["actions"]:
		if InputMap.has_action(action):
			actions[action] = _settings["actions"][action]
		else:
			_say('the input map has no action "%s". Write the setting actions as {"hop": "jump"}.' % action)
	return actions


func _end_frame() -> void:
	for id in _own.keys():
		if _own[id] >= 0 and _own[id] < _clock - 1:
			remove(id)
	for action in _actions:
		if Input.is_action_pressed(action) and not _json(_actions[action]) in _lists.get("input", []):
			input(_actions[action])
	if _time > PATIENCE and not _saw_body:
		_say_no_body()
	if not _fresh:
		_tick += 1
		_emit(_frame_line(_changes, _lists.get("cells", [])))
	elif _is_laid_out:
		_tick = 0
		_cells = {}
		_header = _header_line()
		_emit(_frame_line(_whole(), []))
		_fresh = false
	_changes = {}
	_moves.clear()
	_contacts.clear()
	_lists = {}


# All that is in the game, with what holds for this frame only.
func _whole() -> Dictionary:
	var whole: Dictionary = {}
	for id in _known:
		whole[id] = _merged(_known[id], _changes.get(id, {}))
		whole[id].erase("gone")
	return whole


# An id may have two entries: what changed of its form, and then its move.
func _frame_line(entries: Dictionary, cells: Array) -> String:
	var bodies: Array = []
	for id in entries:
		var text: String = '{"id":' + _json(id)
		for key in entries[id]:
			text += str(',"', key, '":', entries[id][key])
		bodies.append(text + "}")
	var lists: Dictionary = _merged(_lists, {"bodies": bodies + _moves, "cells": cells, "contacts": _contacts})
	var parts: Array = ['{"tick":%d,"time":%.9f' % [_tick, _time]]
	for key in lists:
		if lists[key].size() > 0:
			parts += [',"', key, '":[', _engine.join(lists[key], ","), "]"]
	return _engine.join(parts + ["}"], "")


func _emit(line: String) -> void:
	if _settings["keep_seconds"] <= 0:
		_write(_header + "\n" + line if _fresh else line)
	elif not _fresh and _time - _kept[-1]["time"] < 1.0:
		_kept[-1]["rest"].append(line)
	else:
		var whole: String = line if _fresh else _frame_line(_with_state(_whole()), _cells.values())
		_kept.append({
				"time": _time, "begins_run": _fresh, "header": _header, "whole": whole, "first": line, "rest": []})
		while _kept.size() > 1 and _time - _kept[1]["time"] >= _settings["keep_seconds"]:
			_kept.pop_front()


# Adds what the moves have said, which `_known` does not hold.
func _with_state(whole: Dictionary) -> Dictionary:
	for thing in _things.values():
		for piece in thing.pieces:
			var to: Transform2D = thing.place * piece.at
			var state: Dictionary = {"x": to.origin.x, "y": to.origin.y, "angle": _angle_of(to)}
			if thing.velocity != null:
				state = _merged(state, {"vx": thing.velocity.x, "vy": thing.velocity.y})
			if thing.grounded != null:
				state["grounded"] = thing.grounded
			for key in state:
				whole[piece.id][key] = _json(state[key])
			if thing.values.size() > 0:
				whole[piece.id]["properties"] = thing.properties_text(thing.values)
	return whole


# Notes only what has changed.
func _put(id: String, fields: Dictionary) -> void:
	var is_new: bool = not _known.has(id) or (fields.has("shape") and _known[id]["shape"] != _json(fields["shape"]))
	var changes: Dictionary = _changes.get(id, {})
	if is_new:
		_known[id] = _known.get(id, {})
		for key in ["w", "h", "r", "points"]:
			_known[id].erase(key)
			changes.erase(key)
		changes["gone"] = "false"
	for key in fields:
		var text: String = _json(fields[key])
		if key in FRAME_KEYS:
			changes[key] = text
		elif _known[id].get(key) != text:
			_known[id][key] = text
			changes[key] = text
	if changes.size() > 0:
		_changes[id] = changes


func _drop(id: String) -> void:
	if _known.erase(id):
		_changes[id] = _merged(_changes.get(id, {}), {"gone": "true"})


func _add(key: String, item) -> void:
	if not _stopped:
		if not _lists.has(key):
			_lists[key] = []
		_lists[key].append(_json(item))


# Output


# An exported game cannot write into its own folder.
func _path() -> String:
	var file: String = _settings["file"] if _settings["file"] != "" else "game.grazetrace"
	if file == "-" or file.begins_with("/") or ":" in file:
		return file
	return ("user://" if OS.has_feature("template" if _four else "standalone") else "res://") + file


# Flushes at once, so that a crash loses nothing. Godot 3.2 has no flush(), but a seek does it.
func _write(line: String) -> void:
	if _path() == "-":
		print(line)
		return
	if _file == null and not _stopped:
		_file = _engine.create(_path())
	if _file == null:
		_stop('"%s" cannot be written. Give the setting file a path in a folder that exists.' % _path())
		return
	_file.store_line(line)
	_file.call("flush" if _file.has_method("flush") else "seek_end")


func _close() -> void:
	if _file != null and _file.has_method("close"):
		_file.close()
	_file = null


func _json(value) -> String:
	if value is bool:
		return "true" if value else "false"
	if value is float or value is int:
		return "NaN" if is_nan(value) else str(value).replace("inf", "Infinity")
	if _is_vector(value):
		return "[%s,%s]" % [_json(value.x), _json(value.y)]
	if value is Dictionary or _is_list(value):
		var parts: Array = []
		for item in value:
			parts.append(_json(str(item)) + ":" + _json(value[item]) if value is Dictionary else _json(item))
		return ("{%s}" if value is Dictionary else "[%s]") % _engine.join(parts, ",")
	if typeof(value) == TYPE_NIL:
		return "null"
	return '"' + str(value).replace(char(11), " ").json_escape().strip_escapes() + '"'  # JSON has no \v.


func _merged(first: Dictionary, second: Dictionary) -> Dictionary:
	var all: Dictionary = first.duplicate()
	for key in second:
		all[key] = second[key]
	return all


# Godot 4 numbers its Vector2i next to Vector2, and its StringName 21.
func _is_vector(value) -> bool:
	return value is Vector2 or (_four and typeof(value) == TYPE_VECTOR2 + 1)


func _is_plain(value) -> bool:
	return value is bool or value is int or value is float or value is String or (_four and typeof(value) == 21)


# The packed arrays follow Array in both versions.
func _is_list(value) -> bool:
	return typeof(value) >= TYPE_ARRAY


func _vector_of(value) -> Vector2:
	if _is_vector(value):
		return Vector2(value.x, value.y)
	return Vector2(value[0], value[1]) if _is_list(value) else Vector2(value, value)
