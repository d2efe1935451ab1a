"""What the cabinet shows: which storeys are open, and the numbers for each of its parts."""
