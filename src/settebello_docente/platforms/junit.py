"""JUnit XML: a suite for each student, a case for each test."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from settebello.feedback.text import failure_text
from settebello.text import printable
from settebello_docente.grading.results import Results, StudentResult
from settebello_docente.submissions import State

_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(results: Results) -> bytes:
    root = Element("testsuites", name=results.exercise)
    root.extend([_suite(results, student) for student in results.students])
    for count in ("tests", "failures", "errors"):
        root.set(count, str(sum(int(suite.attrib[count]) for suite in root)))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _suite(results: Results, student: StudentResult) -> Element:
    name, score = _text(student.student), student.score
    suite = Element("testsuite", name=name)
    facts = {
        "stato": student.state.value,
        "voto": student.mark,
        "provvisorio": student.provisional or None,
        "punti": score.points if score and results.is_uniform else None,
        "livello": student.level if results.is_uniform else None,
        "commento": student.override.comment or None,
    }
    properties = SubElement(suite, "properties")
    for key, value in facts.items():
        if value is not None:
            SubElement(properties, "property", name=key, value=_text(str(value)))
    for outcome in results.class_outcomes(student):
        check = outcome.check
        case = SubElement(suite, "testcase", classname=f"{name}.{check.level}", name=check.id)
        if failure := outcome.failure:
            node = SubElement(case, "failure", type=failure.cause.value, message=_text(check.rule))
            node.text = _text(failure_text(failure))
    if score is None:
        case = SubElement(suite, "testcase", classname=name, name="consegna")
        kind = {State.MISSING: "skipped", State.FAULT: "error"}.get(student.state, "failure")
        SubElement(case, kind, type=student.state.value, message=_text(student.message))
    suite.set("tests", str(len(suite.findall("testcase"))))
    for count, tag in _COUNTS.items():
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    return suite


def _text(text: str) -> str:
    return re.sub("[\ufffe\uffff]", "\ufffd", printable(text))  # which XML forbids too
