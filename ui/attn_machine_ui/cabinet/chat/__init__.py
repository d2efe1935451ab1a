"""The chat fills the case in place of the storeys: a page of type, its threads, and a tray."""
