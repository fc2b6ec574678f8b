"""What a learner asks of an exercise: a check, a hint and the solution."""

import ast
from collections import Counter
from collections.abc import Callable

from knnlearn.kit import _record
from knnlearn.kit._answers import plain, shown
from knnlearn.kit._exercise import Exercise
from knnlearn.kit._judge import judge
from knnlearn.kit._source import source_code
from knnlearn.kit._text import note, show, show_markdown

_hints_asked: Counter[Exercise] = Counter()


def check(exercise: Exercise, answer: object, name: str | None) -> None:
    status, message, mistake, printed = judge(exercise, answer)
    _record.add("exercise", name, status, mistake, said=message)
    if status in ("Not yet", "Not attempted") and exercise.hints:
        message += f" For a hint, run `{_call('hint', name)}`."
    show(f"{status}. {message}".strip(), {"text/html": note(status, message)})
    if printed:
        print(f"On that input, your function printed:\n{printed}")


def hint(exercise: Exercise, name: str | None) -> None:
    _hints_asked[exercise] += 1
    given, total = exercise.hints[: _hints_asked[exercise]], len(exercise.hints)
    lines = [f"**Hint {n} of {total}.** {text}" for n, text in enumerate(given, start=1)]
    last = f"There are no more hints. For the solution, run `{_call('solution', name)}`."
    show_markdown(*lines, last if len(given) == total else "Run this again for the next hint.")


def solution(exercise: Exercise, name: str | None) -> None:
    _record.add("exercise", name, _record.SHOWN)
    if callable(exercise.right):
        code = f"```python\n{code_of(exercise.right)}\n```"
        show_markdown(f"**Solution.** {exercise.worked}", code)
    else:
        show_markdown(f"**Solution.** {exercise.worked or shown(plain(exercise.right))}")


def code_of(function: Callable[..., object]) -> str:
    """A function as a learner would write it, with no type annotations."""
    try:
        source = source_code(function)
        tree = ast.parse(source)
    except (OSError, TypeError, SyntaxError):
        return "# The code is not at hand. Write the solution with def, in a cell or a file."
    definition = tree.body[0]
    if not isinstance(definition, ast.FunctionDef):
        return ast.unparse(next(node for node in ast.walk(tree) if isinstance(node, ast.Lambda)))
    for argument in definition.args.args:
        argument.annotation = None
    first = definition.body[0]
    body = (
        source.splitlines()[first.lineno - 1 :]
        if first.lineno > 1
        else [f"    {ast.unparse(first)}"]
    )
    return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *body])


def _call(function: str, name: str | None) -> str:
    return f'exercises.{function}("{name}")' if name else f"exercises.{function}(the_exercise)"
