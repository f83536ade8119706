"""Opens an exported scene in Blender, holds it against the map, and renders it. `scripts/try-engines` runs it.

Arguments: the glTF file, the folder of `export --as arrays`, a minimap of 64 pixels, and a picture to write.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Vector

# Blender 3.4's importer uses a name that NumPy 1.24 dropped.
vars(numpy).setdefault("bool", bool)


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise SystemExit(f"Blender: {complaint}")


def in_blender(x: float, height: float, z: float) -> Vector:
    """Z is up there, and Y is north."""
    return Vector((x, -z, height))


def check_shape(description: dict[str, Any], heights: numpy.ndarray) -> None:
    objects, cell = bpy.data.objects, description["cell_size"]
    for start in description["starts"]:
        node = objects[f"Start_{start['player'] + 1}"]
        miss = node.matrix_world.translation - in_blender(start["x"], start["height"], start["z"])
        require(miss.length < 0.01, f"{node.name} is {miss.length} m off")
    trees = objects["Trees"].children
    require(len(trees) == len(description["trees"]), "trees are missing")
    require(len({tree.data for tree in trees}) < 30, "the trees do not share their meshes")
    for group, slack in (("Ground", 0.15), ("Collision", 0.01)):
        chunks, misses = objects[group].children, []
        for row in range(1, len(heights) - 1, 5):
            for column in range(1, len(heights[0]) - 1, 5):
                above = in_blender(column * cell + 0.001, 1000, row * cell + 0.002)
                casts = (chunk.ray_cast(above, (0, 0, -1)) for chunk in chunks)
                tops = [place.z for is_hit, place, normal, _ in casts if is_hit and normal.z > 0]
                misses.append(abs(max(tops, default=math.inf) - heights[row, column]))
        # Loose stones and carved rock stand on a few vertices.
        require(sorted(misses)[len(misses) * 97 // 100] < slack, f"{group} is not where the map's is")


def render(path: Path, size: tuple[int, int]) -> None:
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True)


def pixels_of(path: Path) -> numpy.ndarray:
    image = bpy.data.images.load(str(path))
    return numpy.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)[:, :, :3]


def set_stage() -> bpy.types.Object:
    scene = bpy.context.scene
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.use_denoising = 12, False
    scene.cycles.max_bounces, scene.cycles.transparent_max_bounces = 2, 32
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = (0.45, 0.52, 0.62)
    bpy.ops.object.light_add(type="SUN", rotation=(0.6, -0.5, 0))
    bpy.context.object.data.energy = 3
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object
    scene.camera.data.clip_end = 5000
    return scene.camera


def main() -> None:
    scene, arrays, minimap, picture = (Path(path) for path in sys.argv[sys.argv.index("--") + 1 :])
    description = json.loads((arrays / "map.json").read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(scene))
    bpy.context.view_layer.update()
    check_shape(description, numpy.load(arrays / "height.npy"))

    # From straight above it must look like the minimap, and less so turned over.
    camera, side = set_stage(), description["width"] * description["cell_size"]
    border = description["playable"]["min"][0] * description["cell_size"]
    camera.data.type, camera.data.ortho_scale = "ORTHO", side - 2 * border
    camera.location = in_blender(side / 2, 500, side / 2)
    render(picture, (64, 64))
    ours, theirs = pixels_of(minimap), pixels_of(picture)
    ours, theirs = (pixels - pixels.mean(axis=(0, 1)) for pixels in (ours, theirs))
    likeness, flipped, mirrored = (
        numpy.corrcoef(ours.ravel(), view.ravel())[0, 1] for view in (theirs, theirs[::-1], theirs[:, ::-1])
    )
    print(f"Blender: likeness to the minimap {likeness:.2f}; flipped {flipped:.2f}, mirrored {mirrored:.2f}")
    require(likeness > max(0.45, flipped + 0.2, mirrored + 0.2), "the render is not like the minimap")

    start = description["starts"][0]
    camera.data.type, camera.data.lens = "PERSP", 32
    camera.location = in_blender(start["x"] + 25, start["height"] + 48, start["z"] + 75)
    camera.rotation_euler = (0.88, 0, 0)
    render(picture, (960, 540))


main()
