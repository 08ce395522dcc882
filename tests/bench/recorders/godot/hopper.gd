# Runs between the walls, and is in the air for half of the time.
extends KinematicBody2D

var velocity: Vector2 = Vector2(rand_range(60, 180), 0)
var state: String = "fall"
var lives: int = 3
var facing: int = 1


func _init() -> void:
	var holder: CollisionShape2D = CollisionShape2D.new()
	holder.shape = RectangleShape2D.new()
	add_child(holder)
	collision_layer = 0
	position = Vector2(rand_range(50, 1200), rand_range(400, 590))


func _physics_process(delta: float) -> void:
	velocity.y = -225.0 if is_on_floor() and randi() % 30 == 0 else velocity.y + 900 * delta
	velocity.y = move_and_slide(velocity, Vector2.UP).y
	state = "run" if is_on_floor() else "fall"
	if is_on_wall():
		velocity.x = -velocity.x
		facing = -facing
