"""What every part stands on: the layout, the compositor and shared fittings."""
