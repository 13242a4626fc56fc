"""The briefs' questions: the file that students answer in, and the teacher's marking guide."""

import re
from collections.abc import Iterator, Sequence

from idcifs_ref.classroom.answer_file import typed_text
from idcifs_ref.classroom.course import Assignment, Course, Question, course
from idcifs_ref.classroom.marks import Grade
from idcifs_ref.output.page import page, text

ANSWERS = "answers.md"
INTRODUCTION = "# Answers\n\nWrite each answer below its question, and keep the headings.\n"


def numbered(assignment: Assignment) -> Iterator[tuple[str, Question]]:
    """Each question with its number, such as 3.1."""
    for n, question in enumerate(assignment.questions, start=1):
        yield f"{assignment.number}.{n}", question


def brief_section(assignment: Assignment) -> list[str]:
    """The lines of a brief that set its questions."""
    items = [f"- **{n}** {q.text} ({_points(q)})" for n, q in numbered(assignment)]
    heading = ["## Questions\n", f"Answer in `{ANSWERS}`. Your teacher marks these.\n"]
    return heading + items if items else []


def answer_files(course: Course, solved: bool = False) -> dict[str, str]:
    """The file to answer in. In a solved handout, it holds the marking guide."""
    parts = [
        f"\n## Question {n} ({_points(q)})\n\n> {q.text}\n\n{q.guide if solved else ''}\n"
        for assignment in course.assignments
        for n, q in numbered(assignment)
    ]
    return {ANSWERS: INTRODUCTION + "".join(parts)} if parts else {}


def answers_in(data: bytes) -> dict[str, str]:
    """The text below each question's heading, by the question's number."""
    typed = typed_text(data)
    for question in (question for each in course() for question in each.questions):
        typed = typed.replace(f"> {question.text}", "")
    _, *parts = re.split(r"(?mi)^[#* ]*Question (\d+\.\d+)(?: \(.*?\))?", typed)
    return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def marking_guide(course: Course, grades: Sequence[Grade]) -> str:
    """A page with each question, its guide and every student's answer, if any question is set."""
    parts = []
    for number, q in (pair for assignment in course.assignments for pair in numbered(assignment)):
        parts.append(f"<h2>{number}. {text(q.text)} ({_points(q)})</h2>")
        parts.append(f"<p>{text(q.guide)}</p><table>")
        answers = [(each.student, each.answers.get(number, "")) for each in grades]
        parts += [f"<tr><th>{text(name)}<td>{text(answer)}" for name, answer in answers if answer]
        parts.append("</table>")
    return page("Marking guide", "\n".join(parts), "td { white-space: pre-wrap; }") if parts else ""


def _points(question: Question) -> str:
    return f"{question.points:g} point{'' if question.points == 1 else 's'}"
