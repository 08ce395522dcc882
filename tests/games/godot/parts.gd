# Tiles and nodes that need no imported file.
extends Reference

enum Tile { BLOCK, SHELF, WEDGE, BALL, ATLAS, SCENERY }


static func box(half_width: float, half_height: float) -> Shape2D:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.extents = Vector2(half_width, half_height)
	return shape


static func shape_of(type: String, settings: Dictionary) -> Shape2D:
	var shape: Shape2D = ClassDB.instance(type)
	for key in settings:
		shape.set(key, settings[key])
	return shape


static func tile_set() -> TileSet:
	var tiles: TileSet = TileSet.new()
	for id in Tile.values():
		tiles.create_tile(id)
		tiles.tile_set_texture(id, ImageTexture.new())
		tiles.tile_set_region(id, Rect2(0, 0, 24, 40) if id == Tile.WEDGE else Rect2(0, 0, 16, 16))
	var wedge: Shape2D = shape_of("ConvexPolygonShape2D", {"points": [Vector2(0, 8), Vector2(20, 36), Vector2(0, 36)]})
	tiles.tile_add_shape(Tile.BLOCK, box(8, 8), Transform2D(0, Vector2(8, 8)))
	tiles.tile_add_shape(Tile.SHELF, box(8, 2), Transform2D(0, Vector2(8, 2)), true)
	tiles.tile_add_shape(Tile.WEDGE, wedge, Transform2D(0, Vector2(2, 0)))
	tiles.tile_add_shape(Tile.BALL, shape_of("CircleShape2D", {"radius": 7}), Transform2D(0, Vector2(8, 8)))
	tiles.tile_set_tile_mode(Tile.ATLAS, TileSet.ATLAS_TILE)
	tiles.autotile_set_size(Tile.ATLAS, Vector2(16, 16))
	tiles.tile_add_shape(Tile.ATLAS, box(8, 4), Transform2D(0, Vector2(8, 12)), false, Vector2(0, 0))
	tiles.tile_add_shape(Tile.ATLAS, box(4, 8), Transform2D(0, Vector2(4, 8)), false, Vector2(1, 2))
	return tiles


static func map(parent: Node, called: String) -> TileMap:
	var node: TileMap = TileMap.new()
	node.name = called
	node.cell_size = Vector2(16, 16)
	node.tile_set = tile_set()
	parent.add_child(node)
	return node


static func add(parent: Node, node: Node2D, called: String, at: Vector2, shape: Shape2D) -> Node2D:
	var holder: CollisionShape2D = CollisionShape2D.new()
	holder.shape = shape
	node.add_child(holder)
	node.name = called
	node.position = at
	parent.add_child(node)
	return node
