"""A live room: the server that a class's phones play and answer through."""
