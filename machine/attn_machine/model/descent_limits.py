"""Teaching's defaults and limits. They stand apart so that the command line needs no numpy."""

USUAL_RATE, HIGHEST_RATE = 0.1, 10
USUAL_STEPS, MOST_STEPS = 15, 10_000
