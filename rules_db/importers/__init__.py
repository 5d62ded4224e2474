"""Reads the files that players bring: catalogues, rosters, packs and pages of rules."""
