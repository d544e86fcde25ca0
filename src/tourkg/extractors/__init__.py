"""What texts say. No database."""
