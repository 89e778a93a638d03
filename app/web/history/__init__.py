"""What the routes about past matches share: who may see one, lists, replays and their budget."""
