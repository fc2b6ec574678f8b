import tracemalloc

import pandas as pd
import pytest


@pytest.fixture
def weather():
    """Quinlan's (1986) fourteen days, a letter for each value."""
    days = {
        "outlook": "ssorrrossrsoor",
        "temperature": "hhhmcccmcmmmhm",
        "humidity": "hhhhnnnhnnnhnh",
        "wind": "wswwwsswwwssws",
        "play": "nnyyynynyyyyyn",
    }
    return pd.DataFrame({name: list(values) for name, values in days.items()})


@pytest.fixture
def peak_megabytes():
    """Run a function; give its result and the most memory it held at once."""

    def run(function):
        tracemalloc.start()
        try:
            return function(), tracemalloc.get_traced_memory()[1] / 1e6
        finally:
            tracemalloc.stop()

    return run
