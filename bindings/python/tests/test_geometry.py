"""Shapes, overlaps and reflection, with no world."""

import math

import carom
import pytest
from support import near

BOX = (0, 0, 10, 10)


def test_shapes_give_back_their_parts():
    circle, capsule = carom.Circle((1, 2), 3), carom.Capsule((0, 0), (0, 8), 2)
    assert (circle.center, circle.radius, circle.bounds) == ((1, 2), 3, (-2, -1, 6, 6))
    assert (capsule.a, capsule.b, capsule.radius, capsule.center) == ((0, 0), (0, 8), 2, (0, 4))
    assert carom.Segment((0, 0), (4, 2)).translated((1, 1)) == carom.Segment((1, 1), (5, 3))
    assert set(carom.Polygon([(0, 0), (4, 0), (0, 4)]).vertices) == {(0, 0), (4, 0), (0, 4)}


def test_an_outline_need_not_be_convex(world):
    points = [(0, 0), (5, 5), (10, 0), (10, 10), (0, 10)]
    with pytest.raises(ValueError, match="`points`.*convex"):
        carom.Polygon(points)
    outline = carom.Outline.polygon(points)
    assert (outline.bounds, len(outline.parts), len(carom.Outline.polyline(points).parts)) == (BOX, 2, 4)
    body = world.add_fixed(outline)
    assert (world.at_point((5, 2)), world.at_point((5, 8))) == ([], [body])
    with pytest.raises(ValueError, match="`shape`.*convex"):
        world.add_actor(outline)


def test_sharing_an_edge_is_touching_but_not_overlapping():
    beside = (10, 0, 10, 10)
    assert (carom.touches(BOX, beside), carom.overlaps(BOX, beside)) == (True, False)
    assert carom.overlaps(BOX, carom.Circle((12, 5), 3))
    assert (carom.contains(BOX, (10, 10)), carom.contains(BOX, (11, 10))) == (True, False)


def test_distances():
    assert carom.distance(BOX, carom.Circle((16, 18), 4)) == near(6)
    assert carom.distance(BOX, (13, 14)) == 5
    assert carom.closest_point(BOX, (20, 5)) == (10, 5)


def test_a_contact_gives_the_way_out():
    assert carom.contact(BOX, (0, 8, 10, 10)) == carom.Contact((0, -1), 2, near((5, 9), 1), "bottom")
    assert carom.contact(BOX, (0, 18, 10, 10)) is None


def test_rays_and_sweeps():
    assert carom.raycast((-10, 5), (10, 5), BOX) == carom.Impact(0.5, (0, 5), (-1, 0), "right")
    assert carom.sweep(carom.Circle((5, 22), 2), (0, -40), BOX) == carom.Impact(0.25, (5, 10), (0, 1), "top")
    assert carom.sweep(BOX, (0, 5), (50, 0, 1, 1)) is None


def test_sides():
    assert carom.side_from_normal((0, -1)) == carom.side_from_normal((0, 1), "positive_y") == "bottom"
    assert [carom.opposite_side(side) for side in ["top", "left"]] == ["bottom", "right"]


def test_reflection_in_two_dimensions():
    assert carom.reflect((3, 4), (0, -5)) == (3, -4)
    assert carom.reflect_angle(0.5, math.pi / 2) == near(math.pi - 0.5, 1e-5)
    assert (carom.bounce((3, 4), (0, -1)), carom.bounce((3, 4), (0, -1), 0.5)) == ((3, -4), (3, -2))
    assert carom.bounce((3, -4), (0, -1)) == (3, -4)
    assert [carom.approach((1, y), (0, -1)) for y in [1, 0, -1]] == ["approaching", "parallel", "leaving"]


def test_reflection_in_three_dimensions():
    assert carom.reflect_3d((1, 2, 3), (0, 0, 2)) == (1, 2, -3)
    assert carom.bounce_3d((1, 2, -4), (0, 0, 1), restitution=0.25) == (1, 2, 1)
    assert carom.approach_3d((1, 2, -4), (0, 0, 1)) == "approaching"


def test_boxes_in_three_dimensions():
    box, beside = carom.Box3((0, 0, 0), (2, 2, 2)), carom.Box3.from_corners((2, 0, 0), (3, 1, 1))
    assert box == carom.Box3.from_center((1, 1, 1), (2, 2, 2))
    assert (box.min, box.max) == ((0, 0, 0), (2, 2, 2))
    assert (box.touches(beside), box.overlaps(beside), box.overlaps(box)) == (True, False, True)
    assert (box.contains((2, 1, 1)), box.contains((1, 1, 3))) == (True, False)
