"""Reading a run in full: its events, its series and its state, and the data behind a chart."""
