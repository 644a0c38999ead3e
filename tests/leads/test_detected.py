from plano.budget.vocabulary import Extension, TipoReforma
from tests.script.talk import KITCHEN, job_after
from voice.leads.detected import missing_labels
from voice.preferences.shapes import RawCallData


def test_structural_work_is_missing_only_where_a_room_is_renovated_whole():
    windows = RawCallData(TipoReforma.SALON, extension=Extension.PARCIAL, trabajos=("ventanas",))
    assert "Obra estructural" in missing_labels(job_after(form=KITCHEN))
    assert "Obra estructural" not in missing_labels(job_after(form=windows))
