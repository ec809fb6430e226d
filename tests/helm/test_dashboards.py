"""The dashboards against the types that Grafana generates from its schema. test_monitoring.py runs their queries."""

import enum
import json
import re
import typing
from functools import cache
from importlib import import_module
from itertools import combinations

import pytest
from grafana_foundation_sdk.cog.variants import Dataquery
from grafana_foundation_sdk.models import dashboard, prometheus

from tests.fakes.prometheus import CHART_FILES

# The SDK would have new dashboards in its second format, which older Grafanas cannot load.
pytestmark = pytest.mark.filterwarnings("ignore:Prefer using dashboardv2")

BOARDS = sorted(CHART_FILES.glob("dashboards/*.json"))
every_board = pytest.mark.parametrize("file", BOARDS, ids=lambda file: file.stem)


@cache
def fields_of(model):
    """By their names in JSON. The SDK writes `gridPos` as `grid_pos`, and `type` as `type_val`."""
    return {
        re.sub("_(.)", lambda letter: letter[1].upper(), name.removesuffix("_val")): kind
        for name, kind in typing.get_type_hints(model).items()
    }


def faults(value, kind, at="", plugin=None):
    """Each unknown field, and each value of the wrong type or outside its choices. Grafana fills in absent ones."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    wrong = [f"{at}: {value!r} is no {getattr(kind, '__name__', kind)}"]
    if origin is typing.Union:
        if dashboard.RowPanel in parts:
            parts = [dashboard.RowPanel if value.get("type") == "row" else dashboard.Panel]
        parts = [part for part in parts if part is not type(None) or value is None]
        return min((faults(value, part, at, plugin) for part in parts), key=len)
    if origin is typing.Literal:
        return [] if value in parts else wrong
    if origin in (list, dict):
        if not isinstance(value, origin):
            return wrong
        items = value.items() if origin is dict else enumerate(value)
        return [fault for key, each in items for fault in faults(each, parts[-1], f"{at}/{key}", plugin)]
    if kind is object:
        return []
    if issubclass(kind, enum.Enum):
        return [] if value in [choice.value for choice in kind] else wrong
    if kind in (str, int, float, bool, type(None)):
        return [] if type(value) is kind or (kind is float and type(value) is int) else wrong
    return faults_in_object(value, kind, at, plugin) if isinstance(value, dict) else wrong


def faults_in_object(value, model, at, plugin):
    """The dashboard's schema leaves a panel's options and queries to the schema of each plugin."""
    fields = fields_of(prometheus.Dataquery if model is Dataquery else model)
    if model is dashboard.Panel:
        try:
            plugin = import_module(f"grafana_foundation_sdk.models.{value.get('type')}")
        except ModuleNotFoundError:
            return [f"{at}/type: {value.get('type')!r} is no kind of panel"]
        fields = fields | {"options": plugin.Options}
    elif model is dashboard.FieldConfig:
        fields = fields | {"custom": getattr(plugin, "FieldConfig", type(None))}
    return [
        fault
        for name, each in value.items()
        for fault in (
            faults(each, fields[name], f"{at}/{name}", plugin) if name in fields else [f"{at}/{name}: unknown"]
        )
    ]


@every_board
def test_it_fits_grafanas_schema(file):
    assert faults(json.loads(file.read_text()), dashboard.Dashboard) == []


@pytest.mark.parametrize(
    ("right", "wrong", "where"),
    [
        ('"graphTooltip": 1', '"graphTooltip": 7', "/graphTooltip"),
        ('"type": "timeseries"', '"type": "timeserie"', "/type"),
        ('"gridPos"', '"gridpos"', "/gridpos"),
        ('"x": 0', '"x": "0"', "/gridPos/x"),
        ('"legendFormat"', '"legend"', "/targets/0/legend"),
        ('"placement": "bottom"', '"placement": "under"', "/options/legend/placement"),
        ('"showPoints": "never"', '"showPoints": false', "/fieldConfig/defaults/custom/showPoints"),
        ('"mode": "absolute"', '"mode": "fixed"', "/thresholds/mode"),
    ],
)
def test_a_slip_is_found(right, wrong, where):
    (fault,) = faults(json.loads(BOARDS[0].read_text().replace(right, wrong, 1)), dashboard.Dashboard)
    assert f"{where}:" in fault


@every_board
def test_no_panels_overlap_or_share_an_id_and_every_variable_is_declared(file):
    board = json.loads(file.read_text())
    for one, other in combinations(board["panels"], 2):
        a, b = one["gridPos"], other["gridPos"]
        apart = any(a[at] + a[size] <= b[at] or b[at] + b[size] <= a[at] for at, size in ("xw", "yh"))
        assert (apart, one["id"] != other["id"]) == (True, True), (one["title"], other["title"])
    assert max(panel["gridPos"]["x"] + panel["gridPos"]["w"] for panel in board["panels"]) == 24
    used = set(re.findall(r"\$\{?([a-z]\w*)", file.read_text()))
    assert used == {variable["name"] for variable in board["templating"]["list"]}
