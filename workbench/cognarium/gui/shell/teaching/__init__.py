"""What a lecturer has besides the projector: the presenter's view, hand-outs and worksheets."""
