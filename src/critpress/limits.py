"""Every limit on input, each set well above real use. docs/safety.md lists them."""

FILE_BYTES = 5_000_000
NESTING = 40
YAML_VALUES = 200_000  # counted with aliases expanded
ROWS = 10_000
MODIFIER_RANGE = 1_000
DICE = 200
SIDES = 200_000
DICE_WORK = 2_000_000  # pairs of outcomes combined for one distribution
NUMBER = 10**9
EXPRESSION_DEPTH = 60
VALUE_DEPTH = 120  # levels of an expression and of all the values that it reads
EXPRESSION_LENGTH = 1_000
SOLVER_STATES = 20_000
SOLVER_STEPS = 150_000  # die results followed for one set of inputs
SOLVER_WORK = 300_000  # terms combined to solve the loops of one set of inputs
REPEATS = 1_000  # times that one roll applies a row's `more`
HIT_POINTS = 2_000
TRACE_STEPS = 5_000
GRID_CELLS = 5_000
AXIS_VALUES = 2_000
CLAIM_CASES = 20_000
IMAGE_BYTES = 20_000_000
IMAGE_PIXELS = 40_000_000
FONT_BYTES = 40_000_000
PAGE_BYTES = 50_000_000
CARDS = 2_000
