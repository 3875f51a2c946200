"""Plain sentences for the terms of fitting, for a page to show wherever it uses one."""

import re

TERMS = {
    "held.out": "Held-out choices are kept back from a fit, to test how well the model predicts.",
    "bic": (
        "BIC, the Bayesian information criterion, scores how well a model fits all the choices, "
        "and charges for each parameter. Lower is better."
    ),
    "softmax": "Softmax is a rule that turns values into chances, and favours the higher values.",
    "beta": (
        "Beta is how firmly a model follows its values: at 0 it guesses, and at a large beta it "
        "nearly always takes the best option."
    ),
    "rmse": "RMSE, the root mean squared error, is the typical distance between two curves.",
}


def terms_in(*texts: str) -> str:
    """A sentence or two for each term that these use, in words or in a column's name."""
    text = " ".join(texts).lower()
    return " ".join(
        meaning for term, meaning in TERMS.items() if re.search(rf"(?<![a-z]){term}(?![a-z])", text)
    )
