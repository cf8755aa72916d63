"""Paper is never flat. Find the smooth bend that lays a photo's print exactly on the page's."""

import cv2
import numpy as np

from quorum.tools.pages.images.pixels import Pixels

_FEWEST_CORNERS = 12
_BENDS = ((900.0, 20.0), (350.0, 3.0), (110.0, 0.7))
"""In pixels: how far each kind of bend reaches, and how much it is expected to move the print."""
_STEP = 16
_ALONG, _ACROSS, _SEARCH = 20, 7, 14
"""Half the length and width of a piece of ruling, and how far to each side it is looked for."""


class Landmarks:
    """Corners, which fix a place both ways, and points on ruling, which fix it across the line."""

    def __init__(self, shade: Pixels) -> None:
        self.picture = _in_full_contrast(shade)
        corners = cv2.goodFeaturesToTrack(shade, 400, 0.05, 22)
        self.corners = np.zeros((0, 2), np.float32) if corners is None else corners[:, 0]
        self.on_upright, self.on_level = _on_ruling(shade.T)[:, ::-1], _on_ruling(shade)


def fitted(page: Landmarks, photo: Pixels, move: Pixels) -> tuple[Pixels, Pixels]:
    """Where each pixel of the page is in the photo, and a better homography than `move`."""
    height, width = page.picture.shape
    across, down = max(width // _STEP, 2), max(height // _STEP, 2)
    xs, ys = (np.arange(across) + 0.5) * width / across - 0.5, (np.arange(down) + 0.5) * height / down - 0.5
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).astype(np.float32)
    bend = np.zeros_like(grid)

    def source() -> Pixels:
        return cv2.resize(cv2.perspectiveTransform(grid + bend, np.linalg.inv(move)), (width, height))

    photo = _in_full_contrast(photo)
    for turn, levels in enumerate((3, 3, 1)):
        flat = cv2.remap(photo, source(), None, cv2.INTER_LINEAR, borderValue=(255,))
        corners, shifts = _corners_in(flat, page, levels)
        if len(corners) < _FEWEST_CORNERS:
            break
        if not turn:  # features gather in the text, and the corners of ruling reach further
            better = cv2.findHomography(corners + shifts, corners, cv2.USAC_ACCURATE, 6.0)[0]
            move = move if better is None else better @ move
            continue
        upright, sideways = _ruling_in(flat.T, page.picture.T, page.on_upright[:, ::-1])
        for axis, (ruled, offsets) in enumerate(
            [(upright[:, ::-1], sideways), _ruling_in(flat, page.picture, page.on_level)]
        ):
            points = np.vstack([corners, ruled]).astype(np.float32)
            cells = ((points + 0.5) * (across / width, down / height) - 0.5).astype(np.float32)
            so_far = cv2.remap(bend, cells[None], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            bend[..., axis] = _smoothed(
                points, so_far[0, :, axis] + np.append(shifts[:, axis], offsets), xs, ys
            )
    return source(), move


def _smoothed(points: Pixels, shifts: Pixels, xs: Pixels, ys: Pixels) -> Pixels:
    """A Gaussian process, on a grid. A corner that the pupil wrote over disagrees with the rest."""

    def nearness(some: Pixels, axis: int, reach: float) -> Pixels:
        return np.asarray(np.exp(-0.5 * np.minimum(((some[:, None] - points[:, axis]) / reach) ** 2, 30)))

    kernel = sum(
        size**2 * nearness(points[:, 0], 0, reach) * nearness(points[:, 1], 1, reach)
        for reach, size in _BENDS
    )
    noise = np.full(len(points), 16.0)
    for slack in (5.0, 2.5, 1.5, 1.5):
        weights = np.linalg.solve(kernel + np.diag(noise), shifts)
        noise = 0.4 * (1 + (noise * weights / slack) ** 2) ** 3
    return np.asarray(
        sum(size**2 * (nearness(ys, 1, reach) * weights) @ nearness(xs, 0, reach).T for reach, size in _BENDS)
    )


def _corners_in(flat: Pixels, page: Landmarks, levels: int) -> tuple[Pixels, Pixels]:
    """Those that are found, and how far each is from its place."""
    if not len(page.corners):
        return page.corners, page.corners
    moved, found, error = cv2.calcOpticalFlowPyrLK(
        page.picture, flat, page.corners, None, winSize=(31, 31), maxLevel=levels
    )
    kept = found[:, 0] > 0
    kept &= error[:, 0] <= 2 * np.percentile(error[kept], 35) + 2 if kept.any() else False
    return page.corners[kept], (moved - page.corners)[kept]


def _on_ruling(shade: Pixels) -> Pixels:
    """Points along the level lines, as x and y."""
    dark = cv2.dilate((shade < 215).astype(np.uint8), np.ones((2, 1)))
    lines = cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((1, 3 * _ALONG + 1)))
    every = 3 * _ALONG
    rows, columns = np.nonzero(lines[1:, ::every] > lines[:-1, ::every])
    points = np.column_stack([columns * every, rows + 2])
    points = points[((points > _SEARCH + _ALONG) & (points < np.array(shade.shape[::-1]) - 40)).all(axis=1)]
    return np.asarray(points[np.random.default_rng(0).permutation(len(points))[:200]])


def _ruling_in(flat: Pixels, page: Pixels, points: Pixels) -> tuple[Pixels, Pixels]:
    """The points on level lines that are found, and how far below its place each is."""
    found, offsets = [], []
    for x, y in points.tolist():
        wanted, seen = (
            np.median(each[y - reach : y + reach + 1, x - _ALONG : x + _ALONG], axis=1).astype(np.float32)
            for each, reach in ((page, _ACROSS), (flat, _ACROSS + _SEARCH))
        )
        fits = np.correlate(seen, wanted - wanted.mean())
        best = int(fits.argmax())
        if 0 < best < len(fits) - 1 and fits[best] > 0.3 * wanted.var() * len(wanted) > 0:
            before, peak, after = fits[best - 1 : best + 2]
            found.append((x, y))
            offsets.append(best - _SEARCH + 0.5 * (after - before) / (2 * peak - before - after))
    return np.reshape(found, (-1, 2)), np.array(offsets)


def _in_full_contrast(shade: Pixels) -> Pixels:
    soft = cv2.GaussianBlur(shade, (0, 0), 1.3)
    dark, paper = np.percentile(soft[::3, ::3], (0.1, 50))
    table = ((np.arange(256) - dark) * 255 / max(paper - dark, 1)).clip(0, 255)
    return np.asarray(cv2.LUT(soft, table.astype(np.uint8)))
