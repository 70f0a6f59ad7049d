# The keys and buttons for each action. Names are pyglet's; PAD_ marks a gamepad button.
# To change some, list only those in a file of your own and pass it as --bindings.
forward: [W, UP]
back: [S, DOWN]
left: [A, LEFT]
right: [D, RIGHT]

# These keys do one thing on wheels,
handbrake: [SPACE, PAD_A]
nitrous: [LSHIFT, N, PAD_B]
shift_down: [Z, PAD_LEFTSHOULDER]
shift_up: [X, PAD_RIGHTSHOULDER]
# and another on foot or in the air.
rise: [SPACE, PAD_A]
sink: [LSHIFT, PAD_B]
strafe_left: [Z, PAD_LEFTSHOULDER]
strafe_right: [X, PAD_RIGHTSHOULDER]

# An aircraft's stick. In what has one, these keys do only this.
pitch_up: [DOWN]
pitch_down: [UP]
roll_left: [LEFT]
roll_right: [RIGHT]

# A machine's actuators. While driving, a gamepad's right stick works them too.
aux1_up: [I]
aux1_down: [K]
aux2_up: [U]
aux2_down: [O]

fly: [G, PAD_UP]
fire: [LCTRL, MOUSE_LEFT, PAD_RIGHTSTICK]
lights: [L, PAD_LEFTSTICK]
board: [E, PAD_Y]
seat: [Q, PAD_LEFT]
hitch: [H, PAD_DOWN]
next_vehicle: [TAB, PAD_GUIDE]
flip: [F, PAD_X]
reset: [R, PAD_BACK]
restart: [BACKSPACE]
camera: [C, PAD_RIGHT]
pause: [P, PAD_START]
slow_motion: [T]
menu: [M, PAD_START]
help: [F1]
tune: [F2]
quit: [ESCAPE]
