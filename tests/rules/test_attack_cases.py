"""Worked attacks. The expected replies are model-labelled."""

import json
from pathlib import Path

import pytest

from tests.rules.helpers import resolve

LINES = Path(__file__).with_name("attack-cases.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [json.loads(line) for line in LINES], ids=lambda case: case["about"])
def test_a_worked_attack(case):
    reply = resolve(**case["request"])
    assert {field: reply[field] for field in case["expect"]} == case["expect"]
