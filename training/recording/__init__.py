"""Reading and writing a home's files, as the product writes them and as people bring them."""

from multiresident_engine.recording.formats import Label

from .files import Source, refuse_unwritable, write_files
from .history import read_history
from .home import read_home
from .movers import Mover
from .recording import Recording, files_of, movers_of, read_recording, write_recording
from .truth import read_truth

__all__ = [
    "Label",
    "Mover",
    "Recording",
    "Source",
    "files_of",
    "movers_of",
    "read_history",
    "read_home",
    "read_recording",
    "read_truth",
    "refuse_unwritable",
    "write_files",
    "write_recording",
]
