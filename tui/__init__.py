"""What a person touches: the editor and the command line."""
