"""ID3 Lab's page list. Start it with `id3lab` or `streamlit run app.py`."""

from pages.shared import frame

frame.route(
    {
        "data": "Data",
        "step": "Step",
        "tree": "Tree",
        "evaluate": "Evaluate",
        "practice": "Practice",
        "compare": "Compare",
        "lessons": "Lessons",
        "teach": "Teach",
    }
)
