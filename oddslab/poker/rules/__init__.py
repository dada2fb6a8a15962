"""What the games are: card sets, hand strengths, the thirteen variants and pay tables. Nothing here is compiled."""
