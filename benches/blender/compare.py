"""Times Blender's Bevel modifier beside our chamfer and field build, on one core (Linux).

Needs Python 3.13 and `pip install -r requirements.txt`.

Blender imports each model and both sides get the same triangles, without normals, with creases at
30 degrees. Blender's time is the modifier's alone, on a welded mesh. Ours includes welding, finding
creases and every allocation. Each is the least wall time of many, so use an idle machine: the
processor clock can tick more coarsely than a small model takes.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import time
from array import array
from dataclasses import dataclass
from pathlib import Path

import bpy

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ["--quiet", "--release", "--package", "bevel-core", "--example", "time_builds"]
IMPORTERS = {
    ".glb": bpy.ops.import_scene.gltf,
    ".gltf": bpy.ops.import_scene.gltf,
    ".obj": bpy.ops.wm.obj_import,
    ".ply": bpy.ops.wm.ply_import,
    ".stl": bpy.ops.wm.stl_import,
}

Point = tuple[float, float, float]


@dataclass
class Timing:
    """Seconds, for one model."""

    name: str
    triangles: int
    blender: float
    chamfer: float
    field: float


def read_corners(path: Path) -> list[Point]:
    """The corners of every triangle drawn, in world space."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    IMPORTERS[path.suffix.lower()](filepath=str(path))
    corners: list[Point] = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.type == "MESH":
            mesh = instance.object.data
            points = [tuple(instance.matrix_world @ vertex.co) for vertex in mesh.vertices]
            corners += [points[at] for triangle in mesh.loop_triangles for at in triangle.vertices]
    return corners


def welded_object(corners: list[Point]) -> bpy.types.Object:
    """The only object of a new scene."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    numbers: dict[Point, int] = {}
    indices = [numbers.setdefault(corner, len(numbers)) for corner in corners]
    faces = [indices[first : first + 3] for first in range(0, len(indices), 3)]
    mesh = bpy.data.meshes.new("model")
    mesh.from_pydata(list(numbers), [], faces, shade_flat=False)
    mesh.validate()
    model = bpy.data.objects.new("model", mesh)
    bpy.context.scene.collection.objects.link(model)
    return model


def time_evaluation(model: bpy.types.Object, seconds: float) -> float:
    graph = bpy.context.evaluated_depsgraph_get()
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        model.update_tag(refresh={"DATA"})
        start = time.perf_counter()
        graph.update()
        times.append(time.perf_counter() - start)
    return min(times)


def time_modifier(corners: list[Point], radius: float, seconds: float) -> float:
    model = welded_object(corners)
    overhead = time_evaluation(model, seconds / 10)
    modifier = model.modifiers.new("bevel", "BEVEL")
    modifier.width = radius / 2
    modifier.segments = 1
    modifier.limit_method = "ANGLE"
    modifier.angle_limit = math.radians(30)
    modifier.harden_normals = True
    return time_evaluation(model, seconds) - overhead


def time_ours(corners: list[Point], radius: float, seconds: float) -> tuple[float, float]:
    floats = array("f", [coordinate for corner in corners for coordinate in corner])
    command = ["cargo", "run", *EXAMPLE, "--", str(radius), str(seconds)]
    output = subprocess.check_output(command, input=floats.tobytes(), cwd=ROOT)
    chamfer, field = map(float, output.split())
    return chamfer, field


def measure(path: Path, percent: float, seconds: float) -> Timing:
    corners = read_corners(path)
    diagonal = math.hypot(*(max(axis) - min(axis) for axis in zip(*corners, strict=True)))
    radius = diagonal * percent / 100
    blender = time_modifier(corners, radius, seconds)
    return Timing(path.name, len(corners) // 3, blender, *time_ours(corners, radius, seconds))


def table(timings: list[Timing]) -> str:
    lines = [
        "| Model | Triangles | Blender ms | Chamfer ms | Faster | Field ms | Faster |",
        "| --- | ---: | ---: | ---: | ---: | ---: | ---: |",
    ]
    lines += [
        f"| {row.name} | {row.triangles:,} | {row.blender * 1e3:.2f} "
        f"| {row.chamfer * 1e3:.2f} | {row.blender / row.chamfer:.1f}x "
        f"| {row.field * 1e3:.2f} | {row.blender / row.field:.1f}x |"
        for row in timings
    ]
    chamfer = statistics.geometric_mean(row.blender / row.chamfer for row in timings)
    field = statistics.geometric_mean(row.blender / row.field for row in timings)
    return "\n".join([*lines, f"| Geometric mean | | | | {chamfer:.1f}x | | {field:.1f}x |"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, help="glTF, GLB, OBJ, PLY or STL files")
    parser.add_argument("--percent", type=float, default=0.5, help="radius, of the box diagonal")
    parser.add_argument("--seconds", type=float, default=1.0, help="spent on each measurement")
    arguments = parser.parse_args()
    for path in arguments.models:
        if path.suffix.lower() not in IMPORTERS or not path.is_file():
            parser.error(f"{path} is not a model file")

    subprocess.check_call(["cargo", "build", *EXAMPLE], cwd=ROOT)
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    # Blender's importers chat on standard output, which is kept for the table.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as results:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        timings = [measure(path, arguments.percent, arguments.seconds) for path in arguments.models]
        print(table(timings), file=results)


if __name__ == "__main__":
    main()
