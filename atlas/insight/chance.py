"""Whether a difference between two counts is more than luck."""

from math import exp, fsum, lgamma

# Stricter than the customary 0.05, because the same data is looked at again every day.
# `python -m benchmarks.domino` measures what it lets through.
BY_LUCK = 0.001


def chance_of_excess(hits: int, tries: int, other_hits: int, other_tries: int) -> float:
    """Fisher's exact test, one-sided: how often chance alone gives the first group at least this many of the hits."""
    all_hits = hits + other_hits
    ways = _log_ways(tries + other_tries, all_hits)
    possible = range(hits, min(tries, all_hits) + 1)
    return min(1.0, fsum(exp(_log_ways(tries, n) + _log_ways(other_tries, all_hits - n) - ways) for n in possible))


def _log_ways(total: int, chosen: int) -> float:
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)
