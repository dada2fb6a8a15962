"""Greedy action elimination (Nakhost and Müller, 2010): leave a step out, skip those that then fail, and see."""

from typing import NamedTuple

from numba import int64

from oddslab.jit.decorator import Array, kernel
from oddslab.solitaire.building.kernels.fields import copy_words
from oddslab.solitaire.building.kernels.listing import find_move
from oddslab.solitaire.building.kernels.making import make_move
from oddslab.solitaire.building.layout import HOME, NO_MOVE, ONTO, PLAYED, GameTables

_SO_FAR, _WITH, _WITHOUT = range(3)
_STEPS_A_CALL = 200_000


class Workspace(NamedTuple):
    states: Array
    """Three rows: where the settled part of the line leads, and the game with and without the step on trial."""
    words: Array
    moves: Array
    kept: Array


@kernel
def drop_steps(game: GameTables, work: Workspace, line: Array, done: int) -> tuple[int, int]:
    """Go on through a winning line whose first `done` steps are settled. Returns that count and the new length."""
    length, effort = len(line), 0
    while done < length and effort < _STEPS_A_CALL:
        rejoins, kept = _try_without(game, work, line, done, length)
        effort += abs(rejoins) - done
        if rejoins < 0:
            make_move(game, work.states[_SO_FAR], find_move(game, work.states[_SO_FAR], work.moves, line[done]))
            done += 1
            continue
        rest = length - rejoins
        for index in range(kept + rest):
            line[done + index] = work.kept[index] if index < kept else line[rejoins + index - kept]
        length = done + kept + rest
    return done, length


@kernel(inline=True)
def _try_without(game: GameTables, work: Workspace, line: Array, dropped: int, length: int) -> tuple[int, int]:
    """Where the game without a step rejoins the line, and the steps kept on the way; or minus where it failed."""
    kept = int64(0)
    copy_words(work.words[_WITH], work.words[_SO_FAR])
    copy_words(work.words[_WITHOUT], work.words[_SO_FAR])
    original, trial = work.states[_WITH], work.states[_WITHOUT]
    for index in range(dropped, length):
        step = line[index]
        make_move(game, original, find_move(game, original, work.moves, step))
        move = NO_MOVE if index == dropped else find_move(game, trial, work.moves, step)
        if move != NO_MOVE:
            make_move(game, trial, move)
            work.kept[kept] = step
            kept += 1
        elif (
            (step >> ONTO) & 255 == HOME
            and trial[PLAYED] < original[PLAYED]
            and (index > dropped or not game.take_back)
        ):
            return -index - 1, kept
        difference = 0
        for word in range(game.key_words):
            difference |= work.words[_WITH, word] ^ work.words[_WITHOUT, word]
        if difference == 0:
            return index + 1, kept
    return -length, kept
