"""Reading a question: the players with their hands or ranges, the board and the dead cards."""
