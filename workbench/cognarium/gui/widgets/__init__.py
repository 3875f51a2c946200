"""Parts of the window that know nothing of runs or workers."""
