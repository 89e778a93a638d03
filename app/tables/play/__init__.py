"""The live match: its moves, its timer, and the seats that bots play."""
