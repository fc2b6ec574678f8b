"""Lesson 08: solve a case, retain it, and ask again."""

from itertools import compress, product

import pandas as pd

from knnlearn import data
from knnlearn.figures._help_desk import Consultation, case_backdrop, draw_consultation
from knnlearn.labs._controls import choice, switch
from knnlearn.labs._frame import Lab
from knnlearn.neighbors import CaseBase

CALLS = {
    "Monday": ["red", "beeping", "nothing", "wifi", "add paper"],
    "Tuesday": ["red", "beeping", "nothing", "cable", "add paper"],
    "Wednesday": ["red", "beeping", "crumpled", "wifi", "clear jam"],
}


def help_desk() -> Lab[Consultation]:
    """Take three made-up calls about a printer, and choose which of them to retain."""
    old = data.printer_faults().rename(index="case {}".format)
    cases = pd.concat([old, pd.DataFrame(CALLS, index=old.columns).T])
    problems = cases.drop(columns="fix").to_numpy()

    def consult(base: CaseBase, call: str) -> Consultation:
        *problem, cure = CALLS[call]
        found = base.retrieve(problem)
        return Consultation(
            problem=problem,
            held=cases.index.isin(base.cases.index),
            mismatches=problems != problem,
            retrieved=cases.index.isin(found.index),
            distance=found["distance"].iloc[0],
            proposal=base.reuse(problem),
            cure=cure,
        )

    answers: dict[tuple[object, ...], Consultation] = {}
    for retained in product([False, True], repeat=len(CALLS)):
        base = CaseBase(cases.loc[[*old.index, *compress(CALLS, retained)]], solution="fix")
        answers |= {(call, *retained): consult(base, call) for call in CALLS}

    def compute(call: str, monday: bool, tuesday: bool, wednesday: bool) -> Consultation:
        return answers[call, monday, tuesday, wednesday]

    def report(asked: Consultation) -> str:
        nearest = ", ".join(cases.index[asked.retrieved])
        outcome = (
            "It works." if asked.proposal == asked.cure else f'It fails; "{asked.cure}" works.'
        )
        return (
            f"Retrieve: {nearest}, at distance {asked.distance:.0f}.\n"
            f'Reuse: try "{asked.proposal}".\nRevise: {outcome}'
        )

    return Lab(
        controls={
            "call": choice("take the call of", list(CALLS), "Monday"),
            **{day.lower(): switch(f"retain {day}", False) for day in CALLS},
        },
        compute=compute,
        backdrop=lambda figure: case_backdrop(figure, cases),
        draw=draw_consultation,
        report=report,
        alt="A new printer problem above a table of solved cases. Cells that differ from the "
        "problem are shaded, and the cases with the fewest such cells are framed.",
        height=350,
    )
