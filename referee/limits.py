"""Every limit on input, each well above what a real game needs. docs/commands.md lists them."""

LINE_LENGTH = 1_000
NAME_LENGTH = 60
POOL_DICE = 10_000
ATTACK_DICE = 2_000
VOLLEY_WEAPONS = 20
FIGHT_PAIRS = 100
STAT_VALUE = 1_000
COUNTER_VALUE = 1_000_000
PLAYERS = 16
UNITS = 600
ITEMS_PER_UNIT = 50
PACK_BYTES = 2_000_000
