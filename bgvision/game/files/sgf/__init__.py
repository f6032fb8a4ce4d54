"""GNU Backgammon's SGF: `nodes` has the syntax, `reader` replays it, and `writer` writes it."""
