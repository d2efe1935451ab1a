"""Turn a list of solids into a picture on transparency, with the shadow that they cast."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from PIL import Image, ImageFilter

from foundry.materials import EYE, TO_LIGHT, Field, Surface
from foundry.solids import RISE_PER_DEPTH, SHEAR_PER_DEPTH, Points, Solid

SUPERSAMPLING = 2
TOUCHING = 0.02
PENUMBRA = 0.16
SHADOW_DEPTH = 0.62
CREVICE_PROBES = (1.0, 2.5, 5.0, 9.0, 15.0)

Extent = tuple[int, int, int, int]  # left, top, right, bottom


@dataclass(frozen=True)
class Projection:
    """How far a unit of depth moves a point across and up the picture."""

    shear: float
    rise: float
    eye: tuple[float, float, float] = EYE  # from where reflections are seen

    @property
    def sight(self) -> Points:
        """Every pixel looks along this line. Rays are divided by it, so no part is quite zero."""
        return np.array([[-self.shear or 1e-9], [1], [-self.rise or 1e-9]], dtype=np.float32)


OBLIQUE = Projection(SHEAR_PER_DEPTH, RISE_PER_DEPTH)


@dataclass(frozen=True)
class Casting:
    """One sprite's recipe."""

    solids: Sequence[Solid]
    scale: int = 4  # pixels a unit; a part that is seen close up at 4K needs 4
    place: tuple[float, float] = (430, 500)  # x and y in the machine, which decide what it mirrors
    floor: float | None = None  # the height of the unseen floor that catches its shadow
    margin: int = 2  # room for that shadow
    projection: Projection = OBLIQUE
    glazing: Sequence[Solid] = ()  # clear glass: it casts no shadow, and what is behind it shows
    drop: tuple[float, float, float] | None = None  # a wall shadow's shift right and down, and blur
    extra: tuple[int, int] = (0, 0)  # width and height to add by repeating the part's middle


@dataclass(frozen=True)
class Sprite:
    image: Image.Image
    box: tuple[int, int, int, int]  # left, top, width, height, in units from the part's origin


def shade(casting: Casting) -> Sprite:
    extent = _extent([*casting.solids, *casting.glazing], casting.projection, casting.margin)
    left, top, right, bottom = extent
    density = casting.scale * SUPERSAMPLING
    depth = np.full(((bottom - top) * density, (right - left) * density), np.inf, dtype=np.float32)
    image = _layer(casting, extent, depth)
    if casting.glazing:
        image.alpha_composite(_layer(replace(casting, solids=casting.glazing), extent, depth))

    size = (right - left) * casting.scale, (bottom - top) * casting.scale
    image = image.resize(size, Image.Resampling.BOX)
    if casting.floor is not None:
        shadow = _floor_shadow(casting.solids, casting.projection, casting.floor, extent)
        image = Image.alpha_composite(shadow.resize(size, Image.Resampling.BICUBIC), image)
    sprite = Sprite(image, (left, top, right - left, bottom - top))
    if casting.drop is not None:
        sprite = _with_drop_shadow(sprite, casting.scale, *casting.drop)
    return _drawn_out(sprite, casting.scale, casting.extra)


def _with_drop_shadow(sprite: Sprite, scale: int, right: float, down: float, blur: float) -> Sprite:
    """Lay the sprite over its own blurred outline, as if it stood a little before a wall."""
    before_x, before_y, after_x, after_y = (
        max(math.ceil(2.4 * blur + shift) - 2, 0) for shift in (-right, -down, right, down)
    )
    left, top, width, height = sprite.box
    width, height = width + before_x + after_x, height + before_y + after_y
    outline = Image.new("L", (width * scale, height * scale))
    shifted = round((before_x + right) * scale), round((before_y + down) * scale)
    outline.paste(sprite.image.getchannel("A").point(lambda alpha: alpha * SHADOW_DEPTH), shifted)
    image = Image.new("RGBA", outline.size)
    image.putalpha(outline.filter(ImageFilter.GaussianBlur(blur * scale)))
    image.alpha_composite(sprite.image, (before_x * scale, before_y * scale))
    return Sprite(image, (left - before_x, top - before_y, width, height))


def _drawn_out(sprite: Sprite, scale: int, extra: tuple[int, int]) -> Sprite:
    """Repeat the middle column and row, which is far quicker than shading a long, even part."""
    pixels = np.asarray(sprite.image)
    for axis, units in zip((1, 0), extra, strict=True):
        copies = np.ones(pixels.shape[axis], dtype=int)
        copies[len(copies) // 2] += units * scale
        pixels = np.repeat(pixels, copies, axis)
    left, top, width, height = sprite.box
    return Sprite(Image.fromarray(pixels), (left, top, width + extra[0], height + extra[1]))


def _layer(casting: Casting, extent: Extent, depth: Field) -> Image.Image:
    """The solids, wherever they are nearer than `depth`."""
    density = casting.scale * SUPERSAMPLING
    nearest = _cast_rays(casting.solids, casting.projection, extent, density, depth)
    rows, columns = np.nonzero(nearest >= 0)
    eyes = _eyes(columns, rows, extent[0], extent[1], density)
    points = eyes + casting.projection.sight * depth[rows, columns]
    rgba = np.zeros((*depth.shape, 4), dtype=np.uint8)
    rgba[rows, columns] = _colours(casting, points, nearest[rows, columns]).round()
    return Image.fromarray(rgba)


def _extent(solids: Sequence[Solid], projection: Projection, margin: int) -> Extent:
    corners = [corner for solid in solids for corner in product(*solid.bounds)]
    across = [x + projection.shear * y for x, y, _ in corners]
    down = [-z - projection.rise * y for _, y, z in corners]
    return (
        math.floor(min(across)) - margin,
        math.floor(min(down)) - margin,
        math.ceil(max(across)) + margin,
        math.ceil(max(down)) + margin,
    )


def _eyes(columns: np.ndarray, rows: np.ndarray, left: int, top: int, density: int) -> Points:
    """Where each pixel's line of sight crosses y = 0."""
    across, down = left + (columns + 0.5) / density, top + (rows + 0.5) / density
    return np.stack([across, np.zeros_like(across), -down]).astype(np.float32)


def _through_bounds(
    solid: Solid, starts: Points, direction: Points, margin: float
) -> tuple[Field, Field]:
    """How far along each ray it enters and leaves the solid's bounding box."""
    low, high = np.array(solid.bounds, dtype=np.float32).T[:, :, None]
    first, second = (low - margin - starts) / direction, (high + margin - starts) / direction
    return np.minimum(first, second).max(axis=0), np.maximum(first, second).min(axis=0)


def _cast_rays(
    solids: Sequence[Solid], projection: Projection, extent: Extent, density: int, depth: Field
) -> np.ndarray:
    """For each pixel, the nearest solid's index, or −1. `depth` is brought forward to it."""
    left, top, _, _ = extent
    sight = projection.sight
    nearest = np.full(depth.shape, -1, dtype=np.int16)
    for index, solid in enumerate(solids):
        x0, y0, x1, y1 = _extent([solid], projection, 0)
        rows, columns = np.mgrid[
            (y0 - top) * density : (y1 - top) * density,
            (x0 - left) * density : (x1 - left) * density,
        ].reshape(2, -1)
        eyes = _eyes(columns, rows, left, top, density)
        along, leaves = _through_bounds(solid, eyes, sight, TOUCHING)
        leaves = np.minimum(leaves, depth[rows, columns])
        rays = np.flatnonzero(along < leaves)
        for _ in range(120):
            # A ray can safely advance by its distance from the surface.
            gap = solid.distance(eyes[:, rays] + sight * along[rays])
            hits = rays[gap < TOUCHING]
            depth[rows[hits], columns[hits]] = along[hits]
            nearest[rows[hits], columns[hits]] = index
            along[rays] += gap * 0.75
            rays = rays[(gap >= TOUCHING) & (along[rays] < leaves[rays])]
    return nearest


def _colours(casting: Casting, points: Points, owners: np.ndarray) -> Field:
    solids = casting.solids
    normals = np.zeros_like(points)
    for index, solid in enumerate(solids):
        own = np.flatnonzero(owners == index)
        for axis, nudge in enumerate(np.eye(3, dtype=np.float32)[:, :, None] * 0.06):
            ahead, behind = points[:, own] + nudge, points[:, own] - nudge
            normals[axis, own] = solid.distance(ahead) - solid.distance(behind)
    normals /= np.linalg.norm(normals, axis=0) + 1e-9

    sunlit = _sunlit(solids, points + normals * 0.5)
    open_sky = _open_sky(solids, points, normals)
    gains = np.array([solid.gain for solid in solids], dtype=np.float32)[owners]
    placed = points + np.array([[casting.place[0]], [casting.place[1]], [0]], dtype=np.float32)
    eye = np.array(casting.projection.eye, dtype=np.float32)[:, None]

    colours = np.zeros((len(owners), 4), dtype=np.float32)
    for material in {solid.material for solid in solids}:
        own = np.flatnonzero(np.array([solid.material is material for solid in solids])[owners])
        surface = Surface(placed[:, own], normals[:, own], sunlit[own], open_sky[own], eye)
        colours[own] = material.colours(surface, gains[own])
    return colours


def _sunlit(solids: Sequence[Solid], points: Points) -> Field:
    """Soft shadows: the more narrowly a ray to the light misses a solid, the less light comes."""
    light = np.ones(points.shape[1], dtype=np.float32)
    towards = TO_LIGHT[:, None]
    for solid in solids:
        along, leaves = _through_bounds(solid, points, towards, 6)
        along = np.maximum(along, 0.6)
        rays = np.flatnonzero((along < leaves) & (light > 0))
        for _ in range(40):
            gap = solid.distance(points[:, rays] + towards * along[rays])
            clear = np.clip(0.5 + gap / np.minimum(2 * PENUMBRA * along[rays], 12), 0, 1)
            light[rays] = np.minimum(light[rays], clear)
            along[rays] += np.maximum(gap * 0.6, 0.4 + 0.03 * along[rays])
            rays = rays[(along[rays] < leaves[rays]) & (light[rays] > 0)]
    return light


def _open_sky(solids: Sequence[Solid], points: Points, normals: Points) -> Field:
    """In the open, a probe lifted from the surface is as far from everything as it was lifted."""
    crowding = np.zeros(points.shape[1], dtype=np.float32)
    for height in CREVICE_PROBES:
        probes = points + normals * height
        room = np.full_like(crowding, height)
        for solid in solids:
            (x0, x1), _, (z0, z1) = solid.bounds
            near = np.flatnonzero((probes[0] > x0 - height) & (probes[0] < x1 + height))
            near = near[(probes[2, near] > z0 - height) & (probes[2, near] < z1 + height)]
            room[near] = np.minimum(room[near], solid.distance(probes[:, near]))
        crowding += np.clip(1 - room / height, 0, 1)
    return np.asarray(np.clip(1 - 1.25 * crowding / len(CREVICE_PROBES), 0, 1))


def _floor_shadow(
    solids: Sequence[Solid], projection: Projection, floor: float, extent: Extent
) -> Image.Image:
    # Tall pieces are left out, for their shadows would fall beyond the plinth, on thin air.
    solids = [solid for solid in solids if solid.bounds[2][1] < floor + 90]
    left, top, right, bottom = extent
    rows, columns = np.mgrid[: bottom - top, : right - left]
    eyes = _eyes(columns.ravel(), rows.ravel(), left, top, 1)
    points = eyes + projection.sight * ((eyes[2] - floor) / projection.rise)
    up = np.array([[0], [0], [1]], dtype=np.float32)
    light = (0.45 + 0.55 * _sunlit(solids, points)) * (0.3 + 0.7 * _open_sky(solids, points, up))
    # Fade out towards the sprite's border, where the shadow would otherwise be cut.
    inset = np.minimum.reduce([rows, columns, rows[::-1], columns[:, ::-1]])
    darkness = (1 - light.reshape(rows.shape)) * np.clip((inset - 1) / 6, 0, 1)
    shadow = Image.new("RGBA", (right - left, bottom - top))
    alpha = Image.fromarray((darkness * 240).astype(np.uint8))
    shadow.putalpha(alpha.filter(ImageFilter.GaussianBlur(1.2)))
    return shadow
