import pytest

from quorum.nodes.vision.reconcile import _reconciled
from quorum.schemas.transcription import Transcription
from quorum.schemas.vision import VisionState

TEXT = "The block moves 2 m. Find the work done on it."


@pytest.mark.parametrize(
    ("labels", "doubts"),
    [
        (["36 N", "5 kg"], ["The readers disagree: the vision model has 38 N, and offline OCR has 36 N."]),
        (["38 N", "5 kg", "2 m"], []),
        (["5 kg"], []),
        (["0", "10", "20"], []),
    ],
)
def test_values_in_a_diagram_are_held_against_its_labels(labels, doubts):
    readings = [
        Transcription(reader="vision model", text=TEXT, diagram="A force of 38 N pulls a 5 kg block."),
        Transcription(reader="ocr", text=TEXT, labels=labels),
    ]
    assert _reconciled(VisionState.model_construct(readings=readings)).doubts == doubts
