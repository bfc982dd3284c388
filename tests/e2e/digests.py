"""The parts of a digest, from their definitions in core/src/scan/digest.hpp."""

MASK = 2**64 - 1


def split_mix(x):
    x = x * 0x9E3779B97F4A7C15 & MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def mix(x):
    for _ in range(2):
        x = x + (x >> 32) * (x & 0xFFFFFFFF) & MASK
    return x


def digest_of_cells(rows):
    """It is the canonical digest if they are in Frénicle form."""
    total = sum(mix(value ^ (split_mix(2 * i + 1) + split_mix(2 * j + 2) & MASK))
                for i, row in enumerate(rows) for j, value in enumerate(row))
    return split_mix(split_mix(len(rows)) + total)
