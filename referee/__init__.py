"""The games' logic. Pure: no Discord, SQL, files, clock or global randomness."""
