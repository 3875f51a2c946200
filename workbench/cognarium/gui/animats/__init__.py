"""How the animats look."""
