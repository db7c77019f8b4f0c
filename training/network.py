"""A network with one hidden layer and a set of weights for each trait, and how it learns."""

from typing import Final

import numpy as np

from eights.kernel.records import Array

# Steps are smaller along a direction in which the samples vary less than this.
_INPUT_DAMPING: Final = 0.4
_TRAIT_DAMPING: Final = 4.0


def respond(rows: Array, inputs: Array) -> tuple[Array, Array]:
    """One table's network's outputs, and its units' activity. Its rows lie as in the kernel."""
    active = inputs @ rows[:-2]
    active += rows[-2]
    return np.maximum(active, np.float32(0), out=active) @ rows[-1], active


def slope(rows: Array, inputs: Array, active: Array, gradients: Array) -> Array:
    """The way to change the rows so that each output rises in proportion to its gradient."""
    found = np.empty_like(rows)
    found[-1] = gradients @ active
    inner = np.multiply(active > 0, gradients[:, None], out=active)
    found[:-2], found[-2] = inputs.T @ inner, np.ones_like(gradients) @ inner
    found[:-1] *= rows[-1]
    return found


def _whitening(samples: Array, damping: float) -> Array:
    """Columns along which the samples are uncorrelated, and vary by about 1."""
    scale = 1 / (samples.std(axis=0, dtype=float) + 0.2)
    scaled = samples * scale
    sizes, directions = np.linalg.eigh(scaled.T @ scaled / len(samples))
    return np.asarray(scale[:, None] * directions / np.sqrt(sizes + damping), np.float32)


class Learner:
    """It learns by Adam, along whitened directions, since features and traits overlap so much."""

    def __init__(self, traits: Array, inputs: Array, units: int, rng: np.random.Generator) -> None:
        rows = inputs.shape[1] + 2
        self._by_trait = _whitening(traits, _TRAIT_DAMPING) / np.float32(traits.shape[1] ** 0.5)
        self._by_row = np.eye(rows, dtype=np.float32)
        with_bias = np.column_stack([inputs, np.ones(len(inputs))])
        self._by_row[:-1, :-1] = _whitening(with_bias, _INPUT_DAMPING)
        self.weights = np.zeros((traits.shape[1], rows, units), np.float32)
        self.weights[0] = self._by_row @ rng.normal(0, rows**-0.5, (rows, units))
        self._momentum, self._spread = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._steps = 0

    def blends(self, traits: Array) -> Array:
        """A network for each row of traits."""
        return np.tensordot(traits, self.weights, 1)

    def learn(self, traits: Array, slopes: Array, step_size: float) -> None:
        """There is a slope for each row of traits."""
        whitened = self._by_row.T @ np.tensordot((traits @ self._by_trait).T, slopes, 1)
        self._steps += 1
        self._momentum += 0.1 * (whitened - self._momentum)
        self._spread += max(0.005, 1 / self._steps) * (whitened**2 - self._spread)
        change = self._by_row @ (self._momentum / np.sqrt(self._spread + 1e-8))
        self.weights += np.tensordot(step_size * self._by_trait, change, 1)
