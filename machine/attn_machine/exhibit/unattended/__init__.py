"""What goes on by itself: writing, playing the training, and a kiosk between visits."""
