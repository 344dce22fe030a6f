"""States how large a cue may be, and how much one event may set off."""

CUE_LIMIT = 8_000
LINES_PER_CUE = 200
TRIGGERS_PER_CUE = 10
# Each test in an `if` counts as a step, here and when it runs.
STEPS_PER_CUE = 200
CONDITION_LIMIT = 300
NESTING_LIMIT = 8
PHRASE_LIMIT = 60
BLANKS_PER_LINE = 20

CUES_PER_DREAM = 200
STEPS_PER_DREAM = 1_500

STEPS_PER_EVENT = 500
OUTPUT_PER_EVENT = 20
RUN_DEPTH = 8
# After it is filled in.
TEXT_LIMIT = 4_000
VALUE_LIMIT = 200
NUMBER_LIMIT = 999_999_999

LONGEST_WAIT = 7 * 24 * 3_600
SHORTEST_INTERVAL = 10
