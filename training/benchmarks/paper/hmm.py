"""The hidden Markov models: Equations 1 and 2 of the paper."""

from collections.abc import Sequence

import numpy as np

from .model import Floats, Integers, Steps, combine
from .viterbi import viterbi


class Hmm:
    """One chain over the combined labels seen in training. Each distinct input is one symbol."""

    def __init__(self, smoothing: float) -> None:
        self._smoothing = smoothing

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Count starts, transitions and emissions."""
        self.pairs, paths = combine(training)
        states = len(self.pairs)
        symbols = [symbol for sequence in training for symbol in _symbols(sequence.inputs)]
        self._columns = {symbol: column for column, symbol in enumerate(dict.fromkeys(symbols))}
        starts = np.bincount([path[0] for path in paths], minlength=states)
        moves = np.zeros((states, states))
        for path in paths:
            np.add.at(moves, (path[:-1], path[1:]), 1)
        # The last column stands for every symbol that training lacks.
        emissions = np.zeros((states, len(self._columns) + 1))
        columns = np.array([self._columns[symbol] for symbol in symbols])
        np.add.at(emissions, (np.concatenate(paths), columns), 1)
        self.start = self._log_next(starts.astype(float))
        self.transitions = self._log_next(moves)
        self._emissions = self._log_shares(emissions).T

    def scores(self, inputs: Floats) -> Floats:
        """Return the log probability [steps, states] of each input in each state."""
        return self._emissions[[self._columns.get(symbol, -1) for symbol in _symbols(inputs)]]

    def predict(self, inputs: Floats) -> Integers:
        """Return the most probable labels, given the whole sequence."""
        return self.pairs[viterbi(self.start, self.transitions, self.scores(inputs))]

    def _log_next(self, counts: Floats) -> Floats:
        """Turn counts [..., states] of the state that came next into log probabilities."""
        return self._log_shares(counts)

    def _log_shares(self, counts: Floats) -> Floats:
        smoothed = counts + self._smoothing
        shares: Floats = smoothed / smoothed.sum(axis=-1, keepdims=True)
        return np.log(shares)


class FactorialHmm(Hmm):
    """A chain for each resident, whose next activity depends on what both were doing."""

    def _log_next(self, counts: Floats) -> Floats:
        total = np.zeros_like(counts)
        for activities in self.pairs.T:
            own = activities[:, None] == np.unique(activities)
            total += self._log_shares(counts @ own) @ own.T
        return total


def _symbols(inputs: Floats) -> list[bytes]:
    return [row.tobytes() for row in np.packbits(inputs > 0, axis=1)]
