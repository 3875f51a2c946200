"""Games that people play, and the class that they add up to."""
