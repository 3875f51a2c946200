import math

import numpy as np
import pytest

from cognarium_kernels.animats.evolution import first_generation, migrate, next_generation
from tests.experiments.runs import build


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def breeding(**settings):
    return build("animats", **settings).breeding


def labelled(animats, genes=57):
    """Genomes whose every gene is the animat's number, so that descent can be read off."""
    return np.repeat(np.arange(animats, dtype=np.float32)[:, None], genes, axis=1)


def share(expected, draws):
    return pytest.approx(expected, abs=4 * math.sqrt(expected * (1 - expected) / draws))


def test_first_genes_are_uniform_over_the_whole_range(rng):
    genes = first_generation(1000, 57, breeding(), rng).ravel()
    assert -1 <= genes.min() < genes.max() < 1
    for count in np.histogram(genes, bins=8, range=(-1, 1))[0]:
        assert count / len(genes) == share(1 / 8, len(genes))


@pytest.mark.parametrize("elite", [0, 1, 3, 20])
def test_exactly_the_elite_of_each_island_pass_on_unchanged(elite, rng):
    rules = breeding(elite=elite, mutation_probability=1)
    genomes, fitness = first_generation(100, 57, rules, rng), rng.permutation(100).astype(np.int32)
    children = next_generation(genomes, fitness, rules, rng)
    for first in range(0, 100, 20):
        island = range(first, first + 20)
        kept = {a for a in island if (children[island] == genomes[a]).all(axis=1).any()}
        assert kept == set(sorted(island, key=lambda animat: -fitness[animat])[:elite])


def test_a_child_mixes_two_parents_of_its_own_island_evenly(rng):
    fitness = rng.permutation(100).astype(np.int32)
    rules = breeding(elite=0, mutation_probability=0)
    children = next_generation(labelled(100, genes=2000), fitness, rules, rng)
    assert (children // 20 == np.arange(100)[:, None] // 20).all()
    counts = [np.unique(child, return_counts=True)[1] for child in children]
    assert {len(count) for count in counts} == {1, 2}
    mixed = np.array([count[0] for count in counts if len(count) == 2])
    assert np.abs(mixed - 1000).max() < 5 * math.sqrt(2000 / 4)


def test_a_parent_is_the_fitter_of_two_drawn_with_replacement(rng):
    rules = breeding(islands=1, island_size=4, elite=0, mutation_probability=0)
    fitness = np.array([10, 20, 30, 40], np.int32)
    parents = np.ravel([next_generation(labelled(4, 1), fitness, rules, rng) for _ in range(3000)])
    # Of the 16 ordered pairs, the animats win 1, 3, 5 and 7.
    for animat, pairs in enumerate([1, 3, 5, 7]):
        assert (parents == animat).mean() == share(pairs / 16, len(parents))


def test_one_gene_in_twenty_mutates_by_up_to_a_tenth(rng):
    zeros = np.zeros((100, 2000), np.float32)
    genes = next_generation(zeros, np.zeros(100, np.int32), breeding(elite=0), rng).ravel()
    changes = genes[genes != 0]
    assert len(changes) / len(genes) == share(0.05, len(genes))
    assert np.abs(changes).max() <= np.float32(0.1)
    for count in np.histogram(changes, bins=4, range=(-0.1, 0.1))[0]:
        assert count / len(changes) == share(1 / 4, len(changes))


@pytest.mark.parametrize("limit", [1, 0.25])
def test_mutated_genes_reach_the_closed_end_of_the_range_and_not_the_open_one(limit, rng):
    rules = breeding(mutation_probability=1, mutation_size=5, gene_limit=limit)
    genomes = first_generation(100, 57, rules, rng)
    children = next_generation(genomes, np.zeros(100, np.int32), rules, rng)
    assert children.min() == -limit
    assert limit - 1e-6 < children.max() < limit


def test_migration_shuffles_the_champions_with_their_fitness_and_nobody_else(rng):
    earned = rng.permutation(100).astype(np.int32)
    champions = earned.reshape(5, 20).argmax(axis=1) + np.arange(0, 100, 20)
    journeys = set()
    for _ in range(100):
        genomes, fitness = labelled(100), earned.copy()
        origins = migrate(genomes, fitness, 5, rng)
        assert sorted(origins) == list(range(5))
        expected = np.arange(100)
        expected[champions] = champions[origins]
        assert np.array_equal(genomes, labelled(100)[expected])
        assert np.array_equal(fitness, earned[expected])
        journeys |= set(enumerate(origins))
    assert len(journeys) == 25
