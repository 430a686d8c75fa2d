"""Rule 5 on the real pages. The build holds them to the other rules."""

import pytest

from tests.claims import false_claims
from tests.project import ROOT


def test_every_claim_holds_on_other_data():
    if problems := false_claims(ROOT):
        pytest.fail("\n".join(problems), pytrace=False)
