"""What players did: journals, channel settings, and the migrations that keep them readable."""
