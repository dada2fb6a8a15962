"""Strategy charts: what a cell means, the best chart for a table, and charts read from files."""
