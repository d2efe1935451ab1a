"""Keys, fingers, the mouse and remote controls."""
