"""The windows of the desktop, the lecture and the kiosk, and what only they need."""
