"""Icons. Each is drawn in a square of 100 units about the origin, in one main colour."""

from collections.abc import Callable

from PIL import Image

from sample_projects.maker.paint import Canvas, Shape, box, circle, dark, light, line, oval, polygon

Icon = Callable[[Canvas, str], None]

GOLD = "#ffc02e"
WOOD = "#9a5b34"


def draw(icon: Icon, color: str, size: int) -> Image.Image:
    canvas = Canvas(size, size, size / 100)
    icon(canvas, color)
    return canvas.image


def _sparkle(c: Canvas, x: float, y: float, reach: float) -> None:
    c.fill(polygon((0, -reach), (reach / 4, 0), (0, 1), (-reach / 4, 0)).around(4).move(x, y), "white")


def coin(c: Canvas, color: str) -> None:
    c.solid(circle(0, 0, 43), color, 6, 7)
    c.fill(circle(0, -1, 29), [dark(color, 0.25), color])
    c.fill(polygon((0, -20), (8, -4), (0, 2), (-8, -4)).around(5).grow(2), light(color, 0.7))


def gem(c: Canvas, color: str) -> None:
    c.solid(polygon((-24, -32), (24, -32), (43, -9), (0, 41), (-43, -9)).grow(1), color)
    c.fill(polygon((-24, -32), (-17, -9), (-43, -9)), "white", 0.55)
    c.fill(polygon((0, -32), (17, -9), (-17, -9)), "white", 0.6)
    c.fill(polygon((24, -32), (43, -9), (17, -9)), "white", 0.3)
    c.fill(polygon((-17, -9), (17, -9), (0, 41)), "white", 0.22)
    c.fill(polygon((17, -9), (43, -9), (0, 41)), dark(color), 0.4)
    _sparkle(c, -20, -16, 13)


def potion(c: Canvas, color: str) -> None:
    bulb = circle(0, 13, 32)
    c.solid(box(0, -37, 18, 16, 4), "#c98a52")
    c.solid(bulb | box(0, -18, 22, 22), "#d7eefa")
    c.fill(bulb.grow(-4) & box(0, 26, 80, 50), [light(color, 0.2), dark(color, 0.25)])
    c.fill(oval(0, 1, 25, 4), light(color, 0.55))
    c.fill(circle(9, 19, 4) | circle(-2, 29, 2.5) | circle(16, 11, 2), "white", 0.6)
    c.fill((bulb.grow(-6) - bulb.grow(-11)) & circle(-26, 6, 15), "white", 0.85)
    c.solid(box(0, -28, 31, 8, 4), "#d7eefa", depth=2)


def gift(c: Canvas, color: str) -> None:
    loop = oval(17, 0, 16, 9).turn(-32).move(0, -22).mirror()
    c.solid(loop - loop.grow(-6.5), GOLD, 2.2, 2)
    c.solid(box(0, 19, 66, 50, 5), color)
    c.fill(box(0, 19, 15, 50), [light(GOLD), dark(GOLD, 0.15)])
    c.fill(box(0, 2, 66, 10), dark(color), 0.35)
    c.solid(box(0, -11, 80, 19, 5), color, depth=3)
    c.fill(box(0, -11, 17, 19), [light(GOLD, 0.6), GOLD])
    c.solid(box(0, -25, 13, 10, 4), GOLD, 2.2, 2)


def chest(c: Canvas, color: str) -> None:
    lid, base = box(0, -4, 84, 60, 24) & box(0, -20, 90, 42), box(0, 21, 84, 36, 5)
    for part in (base, lid):
        c.solid(part, color)
        c.fill(part & (box(0, -15, 90, 1.5) | box(0, 21, 90, 1.5)), dark(color), 0.5)
        c.solid(part & box(26, 0, 9, 90).mirror(), GOLD, 1.5, 3)
    c.solid(box(0, 2, 88, 7, 3), GOLD, 2, 2)
    c.solid(box(0, 6, 21, 25, 7), GOLD, 2, 3)
    c.fill(circle(0, 3, 3.6) | box(0, 8, 3.4, 9, 1), dark(GOLD, 0.8))
    _sparkle(c, -27, -25, 10)


def snowflake(c: Canvas, color: str) -> None:
    arm = line((0, 0), (0, -41), 8) | line((0, -23), (11, -33), 6.5).mirror()
    c.solid(arm.around(6) | circle(0, 0, 12), color, depth=2.5)
    c.fill(circle(0, 0, 6), "white")


def bauble(c: Canvas, color: str) -> None:
    ball = circle(0, 10, 35)
    c.solid(circle(0, -38, 8) - circle(0, -38, 5), GOLD, 2, 1)
    c.solid(ball, color, depth=6)
    c.fill(ball & (circle(0, -60, 84) - circle(0, -60, 69)), ["white", light(color, 0.7)])
    c.fill(circle(0, 16.5, 3.5) | circle(15, 15, 3.5).mirror() | circle(28, 11, 3).mirror(), color)
    c.fill(oval(0, 0, 10, 5).turn(-35).move(-15, -9), "white", 0.7)
    c.solid(box(0, -28, 20, 11, 3), GOLD, 2, 2)


def blossom(c: Canvas, color: str) -> None:
    c.solid((oval(0, -25, 17, 21) - circle(0, -48, 6)).around(5).move(0, 3), color)
    c.fill(circle(0, 3, 22), "white", 0.8, soft=14)
    c.fill((line((0, 0), (0, -19), 1.6) | circle(0, -20, 2.6)).around(10).move(0, 3), dark(color, 0.25))
    c.solid(circle(0, 3, 8), GOLD, 1.5, 2)


def egg(c: Canvas, color: str) -> None:
    shell = (oval(0, 9, 34, 54) & box(0, -31, 90, 80)) | circle(0, 9, 34)
    c.solid(shell, color, depth=6)
    zigzag = line((0, -4), (10, 4), 8) | line((10, 4), (20, -4), 8) | line((20, -4), (34, 6), 8)
    c.fill(shell & zigzag.mirror().move(0, 2), "#fffbe8")
    c.fill(circle(0, 26, 5) | circle(17, 21, 4).mirror() | circle(9, -18, 4).mirror(), "#ffe066")
    c.fill(oval(0, 0, 8, 3.5).turn(-50).move(-11, -31), "white", 0.7)


def leaf(c: Canvas, color: str) -> None:
    edge = [(0, -45), (9, -27), (18, -31), (14, -5), (27, -18), (30, -10), (43, -12), (38, 4), (42, 8), (20, 22)]
    c.solid(line((0, 20), (3, 44), 4), WOOD, 2, 1)
    c.solid(polygon(*edge, (22, 29), (-9, 24), (-9, -30)).mirror().grow(1), color)
    c.fill(line((0, 24), (0, -28), 2.2) | line((0, 18), (28, -2), 2.2).mirror(), dark(color), 0.55)


def pumpkin(c: Canvas, color: str) -> None:
    c.solid(line((0, -20), (6, -36), 9), "#5f9e3a", depth=2)
    c.solid(oval(21, 9, 24, 29).mirror(), color)
    c.solid(oval(12, 9, 19, 31).mirror(), color, 1.3)
    c.solid(oval(0, 9, 14, 32), color, 1.3)
    c.fill(oval(-4, -7, 3, 8), "white", 0.55)
    c.solid(oval(0, 0, 13, 6).turn(20).move(-15, -28), "#7cb93f", 2, 2)


def acorn(c: Canvas, color: str) -> None:
    cap = oval(0, -4, 37, 29) & box(0, -22, 74, 42, 7)
    c.solid(line((0, -30), (5, -43), 7), WOOD, depth=1)
    c.solid(oval(0, 2, 29, 38) | polygon((-9, 34), (9, 34), (0, 45)), color, depth=5)
    c.fill(oval(-15, 14, 3.5, 9), "white", 0.55)
    c.solid(cap, WOOD)
    hatch = Shape(lambda x, y: abs((abs(x) + y) % 14 - 7) - 1)
    c.fill(cap.grow(-2) & hatch, dark(WOOD), 0.45)


def snowman(c: Canvas, color: str) -> None:
    c.solid((line((18, 12), (39, -3), 2.2) | line((33, 1), (41, 3), 2)).mirror(), WOOD, 1, 1)
    c.solid(circle(0, 23, 24), "#eef7ff", 1.5)
    c.solid(circle(0, -12, 18), "#eef7ff", 1.5, 3)
    c.solid(box(10, 12, 8, 20, 3) | box(0, 3, 34, 8, 4), color, 1.3, 2)
    c.solid(box(0, -37, 22, 18, 3) | box(0, -27, 37, 5, 2.5), "#46507a", 1.3, 1.5)
    c.fill(box(0, -32, 22, 4), color)
    c.fill(circle(6.5, -16, 2.1).mirror() | circle(-1, 19, 2.2) | circle(-1, 30, 2.2), "#2b2f4a")
    c.fill(circle(11, -9, 3).mirror(), "#ff9aa8", 0.6)
    c.solid(polygon((0, -12.5), (12, -8), (0, -8)), "#ff8a2a", 0.8, 1)


def cross(c: Canvas, color: str) -> None:
    c.solid(circle(0, 0, 45), "#fff3e0", 4, 5)
    c.solid(circle(0, -1, 36), color, 1.5, 6)
    strokes = (line((14, -14), (0, 0), 12) | line((14, 14), (0, 0), 12)).mirror()
    c.fill(strokes.move(0, 1), dark(color), 0.6)
    c.fill(strokes.move(0, -3), "white")


def dot(c: Canvas, color: str) -> None:
    c.fill(circle(0, 0, 50), "white")
    c.fill(circle(0, 0, 39), [light(color), color])
    c.fill(line((0, -19), (0, 3), 13) | circle(0, 21, 7), "white")


def rosette(c: Canvas, color: str) -> None:
    c.solid(circle(0, 0, 39) | circle(0, -37, 9).around(14), color, 2.5, 3)
    c.fill(circle(0, 0, 35) - circle(0, 0, 33), "white", 0.8)
