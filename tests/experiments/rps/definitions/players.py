"""Any built agent or bot that the formats allow."""

from hypothesis import strategies as st

from cognarium.experiments.rps.definitions import built
from cognarium.experiments.rps.definitions.cues import CUES, ORIGINS

NAMES = st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=60)
NAMES = NAMES.map(lambda name: " ".join(name.split())).filter(bool)


def cues(most):
    return st.lists(st.sampled_from(list(CUES)), max_size=most, unique=True).map(tuple)


def numbers(draw, declared):
    values = {key: draw(st.floats(*number.between)) + 0.0 for key, number in declared.items()}
    fits = {key: number.between for key, number in declared.items() if draw(st.booleans())}
    return values | {"fits": fits}


@st.composite
def tables(draw):
    kind, origin = draw(st.sampled_from(built.KINDS)), draw(st.sampled_from(ORIGINS))
    declared = {key: built.TABLE_NUMBERS[key] for key in built.BuiltTable((), origin, kind).numbers}
    context = () if kind == built.FIXED else draw(cues(built.MOST_CUES))
    return built.BuiltTable(context, origin, kind, **numbers(draw, declared))


@st.composite
def agents(draw):
    kept = draw(st.lists(tables(), min_size=1, max_size=built.MOST_TABLES))
    return built.BuiltAgent(draw(NAMES), tuple(kept), **numbers(draw, built.AGENT_NUMBERS))


@st.composite
def bots(draw):
    looks_at = draw(cues(built.MOST_BOT_CUES))
    answers = draw(st.tuples(*[st.sampled_from((0, 1, 2, None))] * 3 ** len(looks_at)))
    return built.BuiltBot(draw(NAMES), looks_at, draw(st.sampled_from(ORIGINS)), answers)
