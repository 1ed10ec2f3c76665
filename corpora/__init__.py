"""Which text there is and where it lives."""
