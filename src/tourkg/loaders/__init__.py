"""Users' files to typed records to batched writes."""
