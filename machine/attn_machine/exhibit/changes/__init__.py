"""Every way in which a visitor, a presenter or the program changes the state."""
