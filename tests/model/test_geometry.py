import pickle
import random

import pytest

from uipatch.engines.splicing import Span, apply_spans
from uipatch.model import Affine, Color, Rect, refuse


@pytest.mark.parametrize("seed", range(20))
def test_a_transform_its_inverse_and_its_bounds_agree(seed):
    rng = random.Random(seed)
    x, y, w, h, angle, sx, sy = (rng.uniform(0.2, 90) * rng.choice((1, -1)) for _ in range(7))
    transform = Affine.translation(x, y) @ Affine.rotation(angle) @ Affine.scaling(sx, sy)
    assert transform.inverse() @ transform == pytest.approx(Affine(), abs=1e-9)
    assert transform.scale == pytest.approx((abs(sx), abs(sy)))
    rect = Rect(y, x, abs(w), abs(h))
    xs, ys = zip(*(transform.point(a, b) for a in (rect.x, rect.right) for b in (rect.y, rect.bottom)), strict=True)
    assert transform.bounds(rect).edges == pytest.approx((min(xs), min(ys), max(xs), max(ys)))


@pytest.mark.parametrize("seed", range(20))
def test_spans_in_any_order_equal_replacing_from_the_end(seed):
    rng = random.Random(seed)
    text = expected = "".join(rng.choices("ab\n图", k=60))
    cuts = sorted(rng.sample(range(61), 10))
    spans = [Span(start, end, "X" * rng.randrange(4)) for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
    for start, end, new in reversed(spans):
        expected = expected[:start] + new + expected[end:]
    assert apply_spans(text, rng.sample(spans, len(spans))) == expected


def test_colours_as_people_type_them():
    assert [Color.parse(text).hex for text in ("#fc0", "FFCC00", " #ffcc0080")] == ["#FFCC00", "#FFCC00", "#FFCC0080"]


def test_an_error_survives_the_trip_to_another_process():
    error = refuse("code", "Message.", "Remedy.", file="a.yaml", line=3)
    assert pickle.loads(pickle.dumps(error)).diagnostics == error.diagnostics
