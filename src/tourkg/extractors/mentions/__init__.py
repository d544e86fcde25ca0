"""Link the names that texts use to attractions."""
