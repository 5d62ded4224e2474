"""One thin cog for each family of commands. A command is written once, for Discord and the console alike."""
