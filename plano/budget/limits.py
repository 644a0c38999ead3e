"""What a job may measure. Every door into the product refuses more, and says so."""

from decimal import Decimal

MAX_TEXT = 5_000
MAX_ROOMS = 20
MAX_MEASURED_ROOMS = 60
"""The firm's own list, in which a whole home is all its rooms."""
MIN_M2, MAX_M2 = Decimal("0.5"), Decimal(2_000)
MAX_COUNT = 200
MAX_QUANTITY = Decimal(100_000)
MAX_CENTS = 10_000_000_00
MIN_HEIGHT, MAX_HEIGHT = Decimal("1.5"), Decimal(10)
MAX_JOBS = 60
"""In one budget."""
MAX_STEPS = 30
"""In one recipe."""
MAX_DEPTH = 4
"""The most levels of recipes inside recipes, the outermost included."""
MAX_UNFOLDED_STEPS = 200
"""In one recipe, with those of the recipes inside it."""
MAX_FACTOR = Decimal(1_000)
