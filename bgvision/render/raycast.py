"""Ray casting of unit boxes, cylinders and spheres, each under its own affine map."""

import numpy as np

from bgvision.engine.jit import lean_kernel

BOX, CYLINDER, SPHERE = range(3)
SOLID = np.dtype(
    [
        ("shape", "i4"),
        ("hinge_side", "i4"),  # -1 and 1 fold with the left and right half; 0 stays with the table.
        ("to_world", "f8", (3, 4)),
        ("corner_radius", "f8"),  # A box is cut by a sphere of this radius, as dice are.
        ("textures", "i4", (6,)),  # Faces +z, -z, +x, -x, +y, -y.
        ("repeat", "f8", (3,)),
        ("relief", "i4"),
        ("bevel", "f8"),
        ("gloss", "f8"),
        ("sharpness", "f8"),
        ("glow", "f8"),
        ("barrel", "f8"),
        ("cover", "i4"),
    ]
)
RELIEF_STEPS = 32


@lean_kernel
def _slab(origin: float, direction: float) -> tuple[float, float]:
    scale = 1 / (direction + 1e-12)
    return -origin * scale - abs(scale), -origin * scale + abs(scale)


@lean_kernel
def _ball(a: float, b: float, c: float) -> tuple[float, float]:
    """The roots of a t² + 2 b t + c, or an empty range."""
    discriminant = b * b - a * c
    if discriminant <= 0:
        return 1e9, -1e9
    root = np.sqrt(discriminant)
    return (-b - root) / a, (-b + root) / a


@lean_kernel
def trace(solids: np.ndarray, to_local: np.ndarray, bounds: np.ndarray, depth: np.ndarray, hit: np.ndarray) -> None:
    """Find the nearest solid at each pixel. `to_local` maps (x t, y t, t, 1) into each solid's unit space."""
    for index in range(len(solids)):
        m, shape, radius = to_local[index], solids[index].shape, solids[index].corner_radius
        ox, oy, oz, barrel = m[0, 3], m[1, 3], m[2, 3], solids[index].barrel
        for y in range(bounds[index, 1], bounds[index, 3]):
            for x in range(bounds[index, 0], bounds[index, 2]):
                dx = m[0, 0] * x + m[0, 1] * y + m[0, 2]
                dy = m[1, 0] * x + m[1, 1] * y + m[1, 2]
                dz = m[2, 0] * x + m[2, 1] * y + m[2, 2]
                near, far = _slab(oz, dz)
                if near > depth[y, x]:
                    continue
                if shape == BOX:
                    near_x, far_x = _slab(ox, dx)
                    near_y, far_y = _slab(oy, dy)
                    near, far = max(near, near_x, near_y), min(far, far_x, far_y)
                if shape == CYLINDER:
                    speed, outside = dx * dx + dy * dy + barrel * dz * dz, ox * ox + oy * oy + barrel * oz * oz - 1
                    enter, leave = _ball(speed + 1e-18, ox * dx + oy * dy + barrel * oz * dz, outside)
                    near, far = max(near, enter), min(far, leave)
                elif radius < 1.73:
                    outside = ox * ox + oy * oy + oz * oz - radius * radius
                    enter, leave = _ball(dx * dx + dy * dy + dz * dz, ox * dx + oy * dy + oz * dz, outside)
                    near, far = max(near, enter), min(far, leave)
                if 0 < near < far and near < depth[y, x]:
                    depth[y, x], hit[y, x] = near, index


@lean_kernel
def _bilinear(values: np.ndarray, x: float, y: float) -> float:
    if not (0 <= x < values.shape[1] - 1 and 0 <= y < values.shape[0] - 1):
        return -9.0
    column, row = np.uint32(x), np.uint32(y)
    right, below = column + np.uint32(1), row + np.uint32(1)
    upper = values[row, column] + (x - column) * (values[row, right] - values[row, column])
    lower = values[below, column] + (x - column) * (values[below, right] - values[below, column])
    return upper + (y - row) * (lower - upper)


@lean_kernel
def _mirrored(coordinate: float) -> float:
    """Fold any coordinate into 0 to 1, so that -1 to 1 spans the texture once."""
    phase = coordinate * 0.25 + 0.25
    return 1 - abs(2 * (phase - np.floor(phase)) - 1)


@lean_kernel
def _edge_tilt(coordinate: float, half_size: float, bevel: float) -> float:
    amount = max(0.0, 1 - (1 - abs(coordinate)) * half_size / bevel)
    return amount if coordinate > 0 else -amount


@lean_kernel
def shade(
    solids: np.ndarray,
    to_local: np.ndarray,
    half_sizes: np.ndarray,
    depth: np.ndarray,
    hit: np.ndarray,
    texels: np.ndarray,
    texture_spans: np.ndarray,
    reliefs: np.ndarray,
    heights: np.ndarray,
    map_frame: tuple[float, float, float],
    eye: np.ndarray,
    lamps: np.ndarray,
    mix: tuple[float, float, float, float],
    image: np.ndarray,
) -> None:
    """Light the traced pixels. `heights` holds the blurred scene seen from above, then from the first lamp."""
    ambient, direct, occlusion, second_lamp = mix
    map_scale, map_x, map_y = map_frame
    lx, ly, lz = lamps[0, 0], lamps[0, 1], lamps[0, 2]
    lean_x, lean_y = lx / lz, ly / lz
    above, from_lamp = heights[0], heights[1]
    for y in range(image.shape[0]):
        for x in range(image.shape[1]):
            index = hit[y, x]
            if index < 0:
                continue
            solid, m, t = solids[index], to_local[index], depth[y, x]
            px = (m[0, 0] * x + m[0, 1] * y + m[0, 2]) * t + m[0, 3]
            py = (m[1, 0] * x + m[1, 1] * y + m[1, 2]) * t + m[1, 3]
            pz = (m[2, 0] * x + m[2, 1] * y + m[2, 2]) * t + m[2, 3]
            sx, sy, sz = half_sizes[index, 0], half_sizes[index, 1], half_sizes[index, 2]
            u, v, face = px * solid.repeat[0], py * solid.repeat[1], 0 if pz > 0 else 1
            nz = _edge_tilt(pz, sz, solid.bevel)
            if solid.shape == SPHERE:
                nx, ny, nz = px / sx, py / sy, pz / sz
            elif solid.shape == CYLINDER:
                radius = np.sqrt(px * px + py * py) + 1e-6
                slope = _edge_tilt(np.sqrt(radius * radius + solid.barrel * pz * pz), sx, solid.bevel)
                if abs(pz) > 0.9999:
                    slope += reliefs[solid.relief, min(int(radius * RELIEF_STEPS), RELIEF_STEPS - 1)]
                else:
                    v, face = pz, 2
                    nz += solid.barrel * pz * sx / sz
                nx, ny = slope * px / radius, slope * py / radius
            else:
                nx, ny = _edge_tilt(px, sx, solid.bevel), _edge_tilt(py, sy, solid.bevel)
                if abs(px) > max(abs(py), abs(pz)):
                    u, v, face = pz * solid.repeat[2], py * solid.repeat[1], 2 if px > 0 else 3
                elif abs(py) > abs(pz):
                    v, face = pz * solid.repeat[2], 4 if py > 0 else 5
                if max(abs(px), abs(py), abs(pz)) < 0.9999:
                    nx, ny, nz = nx + px, ny + py, nz + pz

            w = solid.to_world
            nx, ny, nz = nx / sx, ny / sy, nz / sz
            nx, ny, nz = (
                w[0, 0] * nx + w[0, 1] * ny + w[0, 2] * nz,
                w[1, 0] * nx + w[1, 1] * ny + w[1, 2] * nz,
                w[2, 0] * nx + w[2, 1] * ny + w[2, 2] * nz,
            )
            unit = 1 / np.sqrt(nx * nx + ny * ny + nz * nz + 1e-12)
            nx, ny, nz = nx * unit, ny * unit, nz * unit
            wx = w[0, 0] * px + w[0, 1] * py + w[0, 2] * pz + w[0, 3]
            wy = w[1, 0] * px + w[1, 1] * py + w[1, 2] * pz + w[1, 3]
            wz = w[2, 0] * px + w[2, 1] * py + w[2, 2] * pz + w[2, 3]

            crowding = _bilinear(above, wx * map_scale + map_x, wy * map_scale + map_y) - wz
            blocker = _bilinear(
                from_lamp, (wx - wz * lean_x) * map_scale + map_x, (wy - wz * lean_y) * map_scale + map_y
            )
            lit = 1 - min(1.0, max(0.0, (blocker - wz - 0.01 - 0.25 * (1 - abs(nz))) * 9))
            light = ambient * (0.72 + 0.28 * nz) * (1 - occlusion * min(1.0, max(0.0, crowding * 5)))
            light += direct * lit * max(0.0, nx * lx + ny * ly + nz * lz)
            light += solid.glow * (1 - light)

            vx, vy, vz = eye[0] - wx, eye[1] - wy, eye[2] - wz
            unit = 1 / np.sqrt(vx * vx + vy * vy + vz * vz)
            facing = (vx * nx + vy * ny + vz * nz) * unit
            rx, ry, rz = 2 * facing * nx - vx * unit, 2 * facing * ny - vy * unit, 2 * facing * nz - vz * unit
            first = 1 + (1 - rx * lx - ry * ly - rz * lz) * solid.sharpness
            second = 1 + (1 - rx * lamps[1, 0] - ry * lamps[1, 1] - rz * lamps[1, 2]) * solid.sharpness * 0.5
            sheen = 0.015 + 0.12 * (1 - facing) ** 3
            shine = 65025 * solid.gloss * (lit / (first * first) + second_lamp / (second * second) + sheen)

            texture = solid.textures[face]
            width, height = texture_spans[texture, 1], texture_spans[texture, 2]
            tx, ty = _mirrored(u) * (width - 1.001), _mirrored(v) * (height - 1.001)
            column, row = int(tx), int(ty)
            fx, fy = tx - column, ty - row
            upper_at = np.uint64(texture_spans[texture, 0] + row * width + column)
            lower_at, one = upper_at + np.uint64(width), np.uint64(1)
            for channel in range(3):
                upper = (1 - fx) * texels[upper_at, channel] + fx * texels[upper_at + one, channel]
                lower = (1 - fx) * texels[lower_at, channel] + fx * texels[lower_at + one, channel]
                albedo = upper + fy * (lower - upper)
                image[y, x, channel] = min(255.0, np.sqrt(np.float32(albedo * albedo * light + shine)))
