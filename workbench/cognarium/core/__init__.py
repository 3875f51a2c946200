"""What all experiments share. Nothing here knows any one of them."""
