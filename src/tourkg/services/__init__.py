"""Web services, called only when the user asks, through one HTTP layer."""
