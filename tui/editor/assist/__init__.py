"""Between the document and the language model: what is offered, flagged and learned."""
