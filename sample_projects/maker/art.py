"""The shop's surfaces, at any size: a project stores them small and 9-sliced, a design draws them in full."""

import random
from functools import cache

import numpy as np
from PIL import Image

from sample_projects.maker import icons
from sample_projects.maker.paint import Canvas, Shape, box, circle, dark, light, line, mix, polygon
from sample_projects.maker.seasons import WINTER, Season

STATES = ("normal", "hover", "pressed", "disabled")
FRAME_WIDTH = 16


def scenery(season: Season, width: int, height: int) -> Image.Image:
    c = Canvas(width, height)
    c.fill(box(0, 0, width, height), season.sky)
    c.fill(circle(530, -215, 80), "white", 0.35, soft=120)
    c.fill(circle(530, -215, 42), "#fffbe6")
    cloud = box(0, 12, 170, 34, 17) | circle(-26, -6, 30) | circle(22, 0, 24)
    c.fill(cloud.move(-560, -190) | cloud.move(600, -90), "white", 0.4)
    for row, color in enumerate(season.hills):
        c.fill(_hill(row), [light(color, 0.15), dark(color, 0.08)])
        size = 110 + 60 * row
        for number, x in enumerate(((-610, -490, 500, 590), (-535, 545), (-630, 625))[row]):
            ground = float(_hill(row).distance(np.float32(x), np.float32(0)))
            tree = _pine if season is WINTER else _round_tree
            c.stamp(icons.draw(tree, light(season.trees[number % 2], 0.3 - 0.15 * row), size), x, ground - size / 3)
    return c.image


def _hill(row: int) -> Shape:
    """All that lies below a wave, so its distance at y = 0 is the ground's height."""
    return Shape(lambda x, y: 70 + 105 * row + 30 * np.sin(x / (150 + 40 * row) + 2 * row) - y)


def _pine(c: Canvas, color: str) -> None:
    c.fill(box(0, 40, 8, 18, 2), dark(color, 0.4))
    for y, reach in ((34, 28), (14, 22), (-6, 15)):
        tier = polygon((0, y - 36), (reach, y), (-reach, y)).grow(2)
        c.fill(tier, [light(color, 0.2), color])
        c.fill(tier - tier.move(-3, 8), "white", 0.9)


def _round_tree(c: Canvas, color: str) -> None:
    crown = circle(0, -24, 22) | circle(19, -4, 19).mirror() | circle(0, 0, 20)
    c.fill(line((0, 46), (0, 0), 7) | line((0, 30), (12, 14), 4), mix(icons.WOOD, color, 0.15))
    c.fill(crown, [light(color), color])
    c.fill(crown - crown.move(-3, -7), dark(color), 0.18)
    c.fill(circle(-9, -29, 5) | circle(-22, -8, 3.5) | circle(12, -14, 3), "white", 0.35)


def flurry(season: Season, width: int, height: int) -> Image.Image:
    """Snow, petals or leaves in the air."""
    c, chance = Canvas(width, height), random.Random(7).random
    for _ in range(70):
        flake = icons.draw(season.emblem.icon, season.emblem.color, 12 + int(chance() * 16))
        tinted = Image.new("RGBA", flake.size, season.emblem.color)
        tinted.putalpha(flake.getchannel("A"))
        turned = tinted.rotate(chance() * 360, Image.Resampling.BICUBIC)
        c.stamp(turned, (chance() - 0.5) * width, (chance() - 0.5) * height)
    return c.image


def frame(season: Season, width: int, height: int) -> Image.Image:
    c = Canvas(width, height)
    body = box(0, 0, width - 6, height - 6, 36)
    c.fill(body.grow(3), dark(season.frame, 0.65))
    c.fill(body, season.frame)
    c.fill(body - body.move(0, -6), dark(season.frame), 0.4)
    c.fill(body - body.move(0, 4), "white", 0.5)
    c.fill(body.grow(5 - FRAME_WIDTH), dark(season.frame, 0.4))
    return c.image


def plate(color: str, width: int, height: int, radius: float) -> Image.Image:
    c = Canvas(width, height)
    c.fill(box(0, 0, width, height, radius), color)
    return c.image


def window(season: Season, size: int, margin: int) -> Image.Image:
    """The frame and its paper as one square, with a shadow in the margin."""
    c, paper = Canvas(size + 2 * margin, size + 2 * margin), size - 2 * FRAME_WIDTH
    c.fill(box(0, 6, size, size, 40), "#0d1238", 0.45, soft=2 * (margin - 6))
    c.stamp(frame(season, size, size), 0, 0)
    c.stamp(plate(season.paper, paper, paper, 23), 0, 0)
    return c.image


def well(season: Season, width: int, height: int) -> Image.Image:
    c, body = Canvas(width, height), box(0, 0, width, height, 20)
    c.fill(body, mix(season.paper, season.frame, 0.3))
    c.fill(body - body.move(0, 4), dark(season.frame), 0.2)
    return c.image


def ribbon(season: Season, width: int, height: int) -> Image.Image:
    c, right, bottom = Canvas(width, height), width / 2 - 5, height / 2 - 5
    band = box(0, -8, width - 96, height - 22, 12)
    tail = polygon(
        (right - 80, 24 - bottom), (right, 24 - bottom), (right - 20, 12), (right, bottom), (right - 80, bottom)
    )
    c.solid(tail.grow(2).mirror(), dark(season.ribbon, 0.2), 3)
    c.fill(
        polygon((right - 82, bottom), (right - 82, 20), (right - 30, 20)).mirror() & tail.mirror(), dark(season.ribbon)
    )
    c.solid(band, season.ribbon, 3, 6)
    c.fill((band.grow(-7) - band.grow(-9)).move(0, -1), light(icons.GOLD, 0.5), 0.85)
    for side in (-1, 1):
        c.stamp(icons.draw(season.emblem.icon, season.emblem.color, 46), side * (right - 82), -10)
    return c.image


def button(color: str, state: str, width: int, height: int) -> Image.Image:
    color = {"normal": color, "hover": light(color, 0.18), "pressed": dark(color, 0.15), "disabled": "#aaa9b3"}[state]
    c, body = Canvas(width, height), box(0, 0, width - 6, height - 6, 20)
    lip = 2 if state == "pressed" else 7
    face = box(0, -lip / 2, width - 6, height - 6 - lip, 20)
    c.fill(body.grow(3), dark(color, 0.65))
    c.fill(body, dark(color, 0.3))
    c.fill(face, [light(color, 0.3), color, color])
    if state != "pressed":
        c.fill(face.grow(-3) & box(0, -height / 2, width, height - 8), "white", 0.2)
        c.fill(line((15 - width / 2, 18 - height / 2), (22 - width / 2, 12 - height / 2), 5), "white", 0.8)
    return c.image


def pill(color: str, width: int, height: int) -> Image.Image:
    c, body = Canvas(width, height), box(0, 0, width, height, height / 2)
    c.fill(body, [dark(color, 0.6), dark(color, 0.4)])
    c.fill(body - body.grow(-2), dark(color, 0.7))
    return c.image


@cache
def card(season: Season, width: int, height: int) -> Image.Image:
    c, body = Canvas(width, height), box(0, 0, width - 4, height - 4, 16)
    c.fill(body.grow(2), dark(season.frame, 0.25))
    c.fill(body, ["white", light(season.frame, 0.82)])
    c.fill(_rays(16).move(0, -6) & circle(0, -6, 58), season.frame, 0.18)
    c.fill(circle(0, -6, 36), "white", 0.8, soft=36)
    c.fill(body & box(0, 19 - height / 2, width, 36), [light(season.frame, 0.72), light(season.frame, 0.58)])
    c.fill(body - body.move(0, -5), season.frame, 0.4)
    return c.image


def poster(color: str, icon: icons.Icon, icon_color: str, width: int, height: int) -> Image.Image:
    c, body = Canvas(width, height), box(0, 0, width - 6, height - 6, 18)
    c.fill(body.grow(3), dark(color, 0.65))
    c.fill(body, [light(color, 0.12), color, dark(color, 0.35)])
    c.fill(_rays(14) & body, "white", 0.1)
    c.fill(circle(0, 0, 70), "#fff3c4", 0.65, soft=90)
    c.fill(body.grow(-7) - body.grow(-9), light(icons.GOLD, 0.4), 0.9)
    c.stamp(icons.draw(icon, icon_color, 160), 0, -6)
    for x, y, size in ((-68, 72, 44), (66, 78, 52), (-28, 92, 36), (76, -82, 28), (-80, -70, 22)):
        c.stamp(icons.draw(icons.coin, icons.GOLD, size), x, y)
    c.stamp(pill(color, width - 48, 52), 0, height / 2 - 54)
    return c.image


def _rays(count: int) -> Shape:
    reach = 400 * np.pi / count / 2
    return polygon((0, 0), (reach, -400), (-reach, -400)).around(count)
