"""What is counted over deals: shares of the pot, categories, draws, holders of a range and holds."""
