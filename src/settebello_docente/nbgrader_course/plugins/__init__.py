"""What nbgrader's stock commands load. Each part leaves other assignments to nbgrader."""

from pathlib import Path
from typing import Any

import nbgrader.apps.api
import nbgrader.apps.autogradeapp
from nbgrader.exchange.default import ExchangeCollect
from traitlets.config import Config
from traitlets.log import get_logger

from settebello.errors import UserError
from settebello.text import printable
from settebello_docente.nbgrader_course.course import path_problem
from settebello_docente.nbgrader_course.plugins.autograde import JudgeAutograde
from settebello_docente.nbgrader_course.plugins.collect import copy_without_links
from settebello_docente.nbgrader_course.plugins.export import QuotedCsvExport
from settebello_docente.nbgrader_course.plugins.feedback import FeedbackExporter
from settebello_docente.nbgrader_course.plugins.lateness import PointsPerDay
from settebello_docente.nbgrader_course.plugins.release import release_steps


def install(config: Config) -> None:
    """Whatever the teacher has already chosen in the same file stays."""
    # A course can be moved after it is made, and `collect` would then find nothing, in silence.
    roots = (Path(config[part].get("root", ".")) for part in ("CourseDirectory", "Exchange"))
    if problem := next(filter(None, map(path_problem, roots)), ""):
        get_logger().warning("%s", printable(problem))
    config.GenerateAssignment.preprocessors = release_steps(
        config.GenerateAssignment.get("preprocessors")
    )
    config.GenerateFeedback.exporter_class = FeedbackExporter
    config.ExportApp.setdefault("plugin_class", QuotedCsvExport)
    config.AssignLatePenalties.setdefault("plugin_class", PointsPerDay)
    # No setting reaches a submission that lacks a notebook of the right name: the stock converter
    # drops it before any preprocessor or hook runs. So the converter itself is replaced, in the
    # two modules that create it: the command's and the formgrader's.
    _replace(nbgrader.apps.autogradeapp, "Autograde", JudgeAutograde)
    _replace(nbgrader.apps.api, "Autograde", JudgeAutograde)
    # Not through ExchangeFactory, which would displace the exchange that a JupyterHub has chosen.
    _replace(ExchangeCollect, "do_copy", copy_without_links)


def _replace(owner: Any, name: str, ours: object) -> None:
    """Setting a name that nbgrader no longer has would leave its own code running, in silence."""
    if not hasattr(owner, name):
        raise UserError(
            f"Settebello non funziona con nbgrader {nbgrader.__version__}, a cui manca "
            f'{owner.__name__}.{name}. Installa la versione adatta: pip install "nbgrader<0.10".'
        )
    setattr(owner, name, ours)
