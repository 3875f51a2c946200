"""Games that people play in an agent's place, and what a class of them adds up to."""
