"""Dice notation: parse, roll, show, and work out exact odds."""
