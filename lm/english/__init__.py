"""What is known of English beyond any one corpus."""
