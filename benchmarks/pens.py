"""Real pen-written characters, and a simulated phone to photograph the pages that they are put on."""

import io

import cv2
import numpy as np
from PIL import Image

_ROWS = "0123456789.-+/wxyz"
_SHAPES = {".": (0.16, 0.0), "-": (0.55, 0.22), "+": (0.65, 0.15), "x": (0.68, 0.0), "y": (0.95, -0.3)}
"""The size of a character, and its height above the line, in digits' heights."""


def characters(path, mnist=None):
    """Each character's samples, light on dark. With `mnist`, the digits come from that CSV file."""
    cells = 255 - np.asarray(Image.open(path).convert("L"))
    found = {
        name: np.split(cells[28 * row : 28 * row + 28], cells.shape[1] // 28, axis=1)
        for row, name in enumerate(_ROWS)
    }
    if mnist:
        rows = np.loadtxt(mnist, delimiter=",", dtype=np.uint8)
        for digit in range(10):
            found[str(digit)] = [_trimmed(row[:-1].reshape(28, 28)) for row in rows[rows[:, -1] == digit]]
    return found


def _trimmed(cell):
    """MNIST leaves four pixels round each digit."""
    return cell[3:25, 3:25]


class Pen:
    """It has the part of a font's interface that the worksheets use."""

    def __init__(self, samples, height, chance):
        self.samples, self.height, self.chance = samples, height, chance

    def writes(self, text):
        return all(each in self.samples or each in " =" for each in text)

    def getlength(self, text):
        return 0.78 * self.height * len(text)

    def getbbox(self, text, anchor=None):
        return 0, -self.height, self.getlength(text), 0

    def write(self, image, ink, x, y, text):
        """It gives where the writing ends."""
        for each in text:
            if each == " ":
                x += 0.4 * self.height
                continue
            if each == "=":
                self.write(image, ink, x, y - 0.2 * self.height, "-")
                x = self.write(image, ink, x, y + 0.12 * self.height, "-")
                continue
            size, rise = _SHAPES.get(each, (1.0, 0.0))
            side = max(round(self.height * size * self.chance.uniform(0.9, 1.1)), 4)
            cell = self.chance.choice(self.samples[each]).astype(np.float32)
            cell = cv2.resize((cell - 25).clip(0) * 255 / max(cell.max() - 25, 1), (side, side))
            columns = np.flatnonzero(cell.max(axis=0) > 90)
            tile = Image.fromarray(cell[:, columns[0] : columns[-1] + 1].astype(np.uint8))
            top = y - side - rise * self.height + self.chance.gauss(0, 0.04 * self.height)
            image.paste(ink, (int(x), int(top)), tile)
            x += tile.width + self.height * self.chance.uniform(0.04, 0.22)
        return x


def photographed(image, chance):
    """On a desk, at any angle, in perspective, a little curled, shadowed and blurred, as a JPEG."""
    page = np.asarray(image.convert("RGB"))
    height, width = page.shape[:2]
    ys, xs = np.mgrid[:height, :width].astype(np.float32)
    curl = chance.uniform(-4, 4, 2).astype(np.float32)
    bent = xs + curl[0] * np.sin(ys / height * 4), ys + curl[1] * np.sin(xs / width * 4)
    page = cv2.remap(page, *bent, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    angle = np.radians(chance.choice([0, 0, 90, 180, 270]) + chance.uniform(-12, 12))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners + chance.uniform(-0.05, 0.05, (4, 2)) * width) @ turn * chance.uniform(0.9, 1.1)
    margin = chance.uniform(-25, 70)
    seen -= seen.min(axis=0) - margin
    size = (seen.max(axis=0) + margin).astype(int)
    move = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    desk = (chance.uniform(50, 200) * np.array([1, 0.85, 0.7])).tolist()
    shot = cv2.warpPerspective(page, move, size, borderValue=desk)
    shot = cv2.GaussianBlur(shot, (0, 0), chance.uniform(0.5, 1.1))
    ys, xs = np.ogrid[: size[1], : size[0]]
    edge = (xs + chance.uniform(-1, 1) * ys - chance.uniform(300, 1200)).astype(np.float32) / 40
    light = (0.92 - 0.1 * ys / size[1]) * (1 - chance.uniform(0, 0.45) / (1 + np.exp(-edge.clip(-30, 30))))
    shot = shot * light.astype(np.float32)[..., None] * np.float32((1.0, 0.96, 0.88))
    shot += 3 * chance.standard_normal(shot.shape[:2], np.float32)[..., None]
    saved = io.BytesIO()
    Image.fromarray(shot.clip(0, 255).astype(np.uint8)).save(
        saved, "JPEG", quality=int(chance.uniform(65, 90))
    )
    return saved.getvalue()
