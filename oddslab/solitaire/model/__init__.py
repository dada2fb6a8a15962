"""The plain records that every solitaire engine shares. Nothing here imports Numba."""
