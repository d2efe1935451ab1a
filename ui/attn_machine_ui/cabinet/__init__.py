"""The machine from the front: type at the foot, storeys that open and shut, glasses on top."""
