"""Each file format as rows of text cells."""
