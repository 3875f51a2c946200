"""What a fit shows: the comparison of its models, its checks, figures, tables and report."""
