"""What a pack may say: its rules, their effects and the conditions on them."""
