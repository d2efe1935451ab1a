"""What every part stands on: the layout, the camera, the compositor and shared fittings."""
