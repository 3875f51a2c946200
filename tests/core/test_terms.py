from cognarium.core.output.terms import TERMS, terms_in


def test_a_term_is_explained_once_if_words_or_a_column_use_it():
    assert terms_in("median_beta", "Lowest BIC", "bic_gap") == f"{TERMS['bic']} {TERMS['beta']}"
    assert terms_in("held_out_likelihood").startswith("Held-out choices are kept back")
    assert terms_in("A cubic alphabetary") == ""
