"""Help with writing: the assistant, its documents, and what they are made of."""
