"""What a head or a dataset written in Python may import."""

from headbench.host import progress, record
from headbench.windows import Floats, Windows

__all__ = ["Floats", "Windows", "progress", "record"]
