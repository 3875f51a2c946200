"""The Results tab, for the watched run, a study or a comparison."""
