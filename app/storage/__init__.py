"""What is kept: the models, the journal that writes them, and the queries that read them."""
