"""Genomes that have lived before: each island's elite, and the odd child that copies a parent."""

import numpy as np
from numpy.typing import NDArray

from cognarium_kernels.animats.state import Animats, Floats
from cognarium_kernels.compiling import kernel, subroutine
from cognarium_kernels.records import Records

Bits = NDArray[np.uint32]

EMPTY = -1


@subroutine
def slot_of(genome: Bits, earlier: Bits, slots: Animats) -> int:
    """In a hash table of rows of `earlier`, the slot with this genome, or else an empty one."""
    total = 0
    for gene in range(len(genome)):
        total += genome[gene]
    slot = total % len(slots)
    while slots[slot] != EMPTY:
        twin, differences = earlier[slots[slot]], 0
        for gene in range(len(genome)):
            differences += twin[gene] != genome[gene]
        if not differences:
            break
        slot = (slot + 1) % len(slots)
    return slot


@kernel
def copy_tallies(
    genomes: Bits, tallies: Records, earlier: Bits, earned: Records, slots: Animats, rest: Animats
) -> int:
    """Overwrites `slots` and `rest`, and returns how many of `rest` it filled."""
    for animat in range(len(earlier)):
        slots[slot_of(earlier[animat], earlier, slots)] = animat
    count = 0
    for animat in range(len(genomes)):
        twin = slots[slot_of(genomes[animat], earlier, slots)]
        if twin == EMPTY:
            rest[count] = animat
            count += 1
        else:
            tallies[animat] = earned[twin]
    return count


def settle_twins(genomes: Floats, tallies: Records, earlier: Floats, earned: Records) -> Animats:
    """Give each genome that is among `earlier` the tally that it `earned`. Returns the others.

    That is exact only for the whole of a life with the same digits and network. The twins'
    weights are left as they were.
    """
    slots, rest = np.full(4 * len(earlier) + 1, EMPTY), np.empty(len(genomes), np.intp)
    bits, earlier_bits = genomes.view(np.uint32), earlier.view(np.uint32)
    return rest[: copy_tallies(bits, tallies, earlier_bits, earned, slots, rest)]
