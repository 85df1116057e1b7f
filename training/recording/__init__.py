"""Reading and writing a home's files, as the product writes them and as people bring them."""

from multiresident_engine.formats import Label

from .files import Source, refuse_unwritable, write_files
from .history import read_history
from .home import read_home
from .recording import Recording, read_recording, write_recording
from .truth import read_truth

__all__ = [
    "Label",
    "Recording",
    "Source",
    "read_history",
    "read_home",
    "read_recording",
    "read_truth",
    "refuse_unwritable",
    "write_files",
    "write_recording",
]
