"""A built agent's summing tables in JAX, as a careful user would write them: jit, scan and grad."""

import jax
import jax.numpy as jnp
import numpy as np

jax.config.update("jax_enable_x64", True)


def back(moves, rounds):
    return np.pad(moves, ((0, 0), (rounds, 0)), constant_values=-1)[:, : moves.shape[1]]


def minus(one, other):
    return np.where((one < 0) | (other < 0), -1, (one - other) % 3)


def rows_and_origins(table, moves):
    """They follow from the data alone, so they are worked out once, outside the timed part."""
    own, other = (back(np.maximum(moves[..., side], -1), 1) for side in range(2))
    cues = {
        "own": own,
        "opponent": other,
        "outcome": minus(own, other),
        "own_step": minus(own, back(own, 1)),
        "opponent_step": minus(other, back(other, 1)),
    }
    origin = cues.get(table.origin, np.zeros_like(own))
    row, has_row = np.zeros_like(own), origin >= 0
    for cue in table.context:
        row, has_row = 3 * row + cues[cue], has_row & (cues[cue] >= 0)
    return np.where(has_row, row, -1), np.maximum(origin, 0)


def likelihood_and_gradient(agent, moves):
    """A function of (table, tie or win or loss or forgetting). `moves` is (game, round, side)."""
    moves = moves.astype(np.int32)
    found = np.array([rows_and_origins(table, moves) for table in agent.tables])
    rows, origins = jnp.asarray(found.transpose(1, 2, 3, 0))
    own, outcomes = jnp.asarray(moves[..., 0]), jnp.asarray(minus(moves[..., 0], moves[..., 1]))

    def one_game(numbers, *rounds):
        def one_round(tables, this):
            row, origin, move, outcome = this
            values, learned, played = jnp.zeros(3), [], outcome >= 0
            for at, cells in enumerate(tables):
                lit = jax.nn.one_hot(row[at], len(cells))
                values += (lit @ cells)[(jnp.arange(3) - origin[at]) % 3]
                cell = lit[:, None] * jax.nn.one_hot((move - origin[at]) % 3, 3)
                after = (1 - numbers[at, 3]) * cells + numbers[at, outcome] * cell
                learned.append(jnp.where(played, after, cells))
            log_chance = jax.nn.log_softmax(agent.beta * values)[move]
            return learned, jnp.where(move >= 0, log_chance, 0)

        empty = [jnp.zeros((table.rows, 3)) for table in agent.tables]
        return jax.lax.scan(one_round, empty, rounds)[1].sum()

    def log_likelihood(numbers):
        return jax.vmap(one_game, (None, 0, 0, 0, 0))(numbers, rows, origins, own, outcomes).sum()

    compiled = jax.jit(jax.value_and_grad(log_likelihood))
    return lambda numbers: jax.block_until_ready(compiled(numbers))
