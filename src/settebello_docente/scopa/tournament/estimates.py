"""A mean with its 95% confidence interval."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance
from typing import NamedTuple

_NORMAL = 1.959964
# Student's t at 97.5%, for the degrees of freedom where the series below is too coarse.
_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    mean: float
    # Half the interval's width; None where one observation leaves the spread unknown.
    half_width: float | None


def estimate(*samples: Sequence[float]) -> Estimate:
    """The mean of the means of independent samples, such as one player's matches."""
    mean = fmean(map(fmean, samples))
    if any(len(sample) < 2 for sample in samples):
        return Estimate(mean, None)
    error = sqrt(sum(variance(sample) / len(sample) for sample in samples)) / len(samples)
    return Estimate(mean, error * _student_t(sum(len(sample) - 1 for sample in samples)))


def _student_t(freedom: int) -> float:
    return (
        _FEW.get(freedom) or _NORMAL + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3
    )
