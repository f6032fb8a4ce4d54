"""From settled events to a match, with its cube, its endings and its doubts."""
