"""The one forgiving grammar of weapons, units and situations."""
