"""Maps: the walls, start squares and first tiles and holes that a game can begin with."""
