"""How commands are declared, and how their replies reach Discord and the console."""
