"""What a head written in Python may import, for its annotations."""

from headbench.windows import Floats, Windows

__all__ = ["Floats", "Windows"]
