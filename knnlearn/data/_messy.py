"""The penguins, spoiled the way that real spreadsheets are."""

import numpy as np
import pandas as pd

from knnlearn.data._sets import penguins


def messy_penguins() -> bytes:
    """The bytes of an untidy CSV file, for `read_table`.

    Species, measurements and `sex` are those of `penguins`. The faults are made up, and so are
    the columns `tag`, `visit`, `station` and `ring`, whose colour gives the sex away.

    >>> messy_penguins().splitlines()[3]
    b'P001;14.11.2007;Palmer;Adelie;39,1;18,7;181;3750;blue;MALE'
    """
    birds = penguins()
    row = np.arange(len(birds))
    sheet = pd.DataFrame(
        {
            "tag": [f"P{number + 1:03}" for number in row],
            "visit": [f"{14 + i % 15}.11.{year}" for i, year in enumerate(birds["year"])],
            "station": "Palmer",
            "species": birds["species"].mask(row % 50 == 7, birds["species"].str.lower() + " "),
            "bill_length": birds["bill_length_mm"],
            "bill_depth": birds["bill_depth_mm"].mask(row % 60 == 30),
            "flipper": birds["flipper_length_mm"],
            "mass": birds["body_mass_g"],
            "ring": birds["sex"].map({"female": "yellow", "male": "blue"}),
            "sex": birds["sex"].mask(row % 40 == 0, birds["sex"].str.upper()),
        }
    )
    pasted_twice = pd.concat([sheet, sheet.iloc[200:212]])
    text = pasted_twice.to_csv(
        sep=";", decimal=",", float_format="%g", na_rep="?", index=False, lineterminator="\n"
    )
    return f"Penguin survey (lengths in mm and mass in g)\n\n{text}".encode()
