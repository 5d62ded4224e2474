"""What the rules say: YAML packs, their SQLite index and look-up."""
