# With BUG=1 in the environment, its dash does not test the way.
extends KinematicBody2D

const SPEED: float = 90.0  # px a second, as is the next
const JUMP: float = 280.0
const GRAVITY: float = 900.0
const DASH: float = 30.0  # px

var velocity: Vector2 = Vector2()
var state: String = "fall"
var has_bug: bool = OS.get_environment("BUG") == "1"


func _physics_process(delta: float) -> void:
	velocity.x = SPEED * (Input.get_action_strength("move_right") - Input.get_action_strength("move_left"))
	velocity.y += GRAVITY * delta
	if is_on_floor() and Input.is_action_pressed("jump"):
		velocity.y = -JUMP
	if Input.is_action_pressed("dash"):
		dash()
	velocity = move_and_slide(velocity, Vector2.UP)  # The usual move.
	state = "stand" if is_on_floor() else "fall"


func dash() -> void:
	if has_bug:
		position.x += DASH  # The bug.
	else:
		var _hit = move_and_collide(Vector2(DASH, 0))
