"""Models: what is read from each format, and `tearless render` and `tearless view` of them."""

import base64
import io
import json
import os
import re
import select
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import BUILD, SOURCE, run
from gltf_files import Gltf, mix, random_creature
from PIL import Image

TEARLESS = BUILD / "engine/cli/tearless"
DUMP = BUILD / "tests/models/model-dump"
PUBLIC = Path(os.environ.get("TEST_PUBLIC_DATA", SOURCE.parent / "shared/data")) / "models"

pytestmark = pytest.mark.skipif(not DUMP.exists(), reason="3D was not built")
needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason=f"{PUBLIC} is absent")

RED, GREEN, BLUE, WHITE = 0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff
FOUR = [RED, GREEN, BLUE, WHITE]
SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"
CUBE = ("".join(f"v {x} {y} {z}\n" for x in (-1, 1) for y in (-1, 1) for z in (-1, 1))
        + "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n")


def dump(*arguments):
    return json.loads(run(DUMP, *arguments).stdout)


def refusal(path):
    message = run(DUMP, path, status=1).stderr
    assert message.startswith(f"{path}:")
    return message


def corners(model, what="positions"):
    return np.concatenate([part[what] for part in model["parts"]])


def materials(path):
    return [part["material"] for part in dump(path)["parts"]]


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def picture(kind="PNG", colors=FOUR, mode="RGB", **options):
    image = Image.frombytes("RGBA", (2, 2), struct.pack("<4I", *colors), "raw", "BGRA")
    (image.convert("RGB").convert(mode) if mode != "RGBA" else image).save(
        file := io.BytesIO(), kind, **options)
    return file.getvalue()


def textured_square(mtl="map_Kd four.png\n"):
    write("square.mtl", "newmtl cloth\n" + mtl)
    return write("square.obj", "mtllib square.mtl\nusemtl cloth\n" + SQUARE)


# Skins and clips


@pytest.mark.parametrize("seed", range(6))
def test_skins_and_clips_agree_with_the_specification(seed):
    gltf = random_creature(seed)
    path = gltf.save(Path(["a.glb", "a.gltf"][seed % 2]), outside="a b.bin" if seed == 1 else None)
    assert np.allclose(corners(dump(path)), gltf.corners(gltf.stances()), atol=2e-4)
    for time in np.linspace(0, gltf.seconds(0) + 0.2, 6):
        model, wanted = dump(path, "a", time), gltf.corners(gltf.stances(0, time))
        assert np.allclose(corners(model), wanted, atol=5e-4)
        assert np.allclose(model["bounds"], [*wanted.min(0), *wanted.max(0)], atol=5e-4)


def blended(gltf, first, second, progress, share):
    ends = [gltf.stances(clip, progress * gltf.seconds(clip)) for clip in (first, second)]
    stances = [{path: mix(path, a[path], b[path], share) for path in a} for a, b in zip(*ends)]
    seconds = gltf.seconds(first) * (1 - share) + gltf.seconds(second) * share
    return progress * seconds, gltf.corners(stances)


@pytest.mark.parametrize("seed, share", [(6, 0.25), (7, 0.5), (8, 0.9)])
def test_a_blend_mixes_each_joint_of_two_clips_in_step(seed, share):
    gltf = random_creature(seed)
    time, wanted = blended(gltf, 0, 1, 0.4, share)
    assert np.allclose(corners(dump(gltf.save(Path("a.glb")), "a", time, "b", share)), wanted, atol=5e-4)


@needs_public
def test_the_fox_moves_as_its_file_says():
    path = PUBLIC / "Fox.glb"
    gltf = Gltf.from_glb(path)
    for clip, name in enumerate(["Survey", "Walk", "Run"]):
        for time in np.array([0.13, 0.52, 0.97]) * gltf.seconds(clip):
            assert np.allclose(corners(dump(path, name, time)), gltf.corners(gltf.stances(clip, time)), atol=0.002)
    time, wanted = blended(gltf, 1, 2, 0.3, 0.6)
    assert np.allclose(corners(dump(path, "Walk", time, "Run", 0.6)), wanted, atol=0.002)


@pytest.mark.parametrize("axes", [
    [[0, 2, 0], [-3, 0, 0], [0, 0, 1]], [[1, 0, 0], [0, -2, 0], [0, 0, -1]], [[-1, 0, 0], [0, 0.8, 0.6], [0, 0.6, -0.8]],
    [[-2, 0, 0], [0, -1, 0], [0, 0, 1]], [[0, 1, 0], [2, 0, 0], [0, 0, 1]],
])
def test_a_clip_that_only_moves_a_node_keeps_the_turn_and_scale_of_its_matrix(axes):
    gltf = Gltf()
    gltf.triangle()
    gltf.json["nodes"][0]["matrix"] = [n for axis in axes for n in (*axis, 0)] + [0, 0, 0, 1]
    gltf.add("animations", name="a", channels=[{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
             samplers=[{"input": gltf.accessor([0, 1]), "output": gltf.accessor([[0, 0, 0], [0, 0, 4]])}])
    path = gltf.save(Path("a.glb"))
    assert np.allclose(corners(dump(path, "a", 0.5)), corners(dump(path)) + [0, 0, 2], atol=1e-5)


def test_clips_with_no_name_or_the_same_one_can_each_be_played():
    gltf = random_creature(0)
    first = gltf.json["animations"][0]
    gltf.json["animations"] = [first, first, {**first, "name": ""}]
    assert list(dump(gltf.save(Path("a.glb")))["clips"]) == ["a", "a 2", "clip 3"]


IDENTITY_X = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;"


def test_a_directx_skin_follows_its_bone_and_the_rest_stays_with_its_frame():
    path = write("a.x", f"""xof 0303txt 0032
        AnimTicksPerSecond {{ 10; }}
        Frame all {{
          Frame bone {{ FrameTransformMatrix {{ {IDENTITY_X} }} }}
          Frame body {{ FrameTransformMatrix {{ 1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1;; }}
            Mesh {{ 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;
              SkinWeights {{ "bone"; 1; 2; 1.0; {IDENTITY_X} }} }} }} }}
        AnimationSet go {{ Animation {{ {{ bone }}
          AnimationKey {{ 2; 2; 0;3;0,0,0;;, 20;3;4,0,6;;; }} }} }}
        """)
    model = dump(path, "go", 1)
    assert model["clips"] == {"go": 2}
    # Its z runs the other way.
    assert sorted(corners(model).tolist()) == [[0, 0, -2], [0, 1, -2], [3, 0, -3]]
    done = run(DUMP, write("a.x", path.read_text().replace('"bone"', '"lost"')), "go", 1)
    assert 'a.x: joint "lost" is not in the scene' in done.stderr
    assert [1, 0, -2] in corners(json.loads(done.stdout)).tolist()


# glTF


def test_gltf_materials_keep_their_meaning():
    gltf = Gltf()
    gltf.json["extensionsUsed"] = ["KHR_materials_unlit"]
    half = {"baseColorFactor": [0.2140, 1, 0, 0.5]}
    for material in [
        {"name": "plain", "pbrMetallicRoughness": half},
        {"alphaMode": "BLEND", "pbrMetallicRoughness": half, "doubleSided": True},
        {"alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [1, 0, 0]},
        {"extensions": {"KHR_materials_unlit": {}}},
        {"pbrMetallicRoughness": {"roughnessFactor": 0.3, "baseColorFactor": [1, 0, 0, 1]}},
        {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0]}},
        None,
    ]:
        gltf.triangle(material)
    plain, glass, fence, unlit, metal, unseen, default = materials(gltf.save(Path("a.glb")))
    assert (plain["name"], plain["color"], plain["opaque"], plain["two_sided"]) == ("plain", 0xff7fff00, True, False)
    assert (glass["color"], glass["opaque"], glass["two_sided"]) == (0x807fff00, False, True)
    assert (fence["cutoff"], fence["emissive"], fence["opaque"]) == (0.25, RED, False)
    assert unlit["unlit"] and not plain["unlit"]
    assert metal["specular"] & 0xffff == 0 and metal["specular"] >> 16 & 255 > 128 and metal["shininess"] > 100
    assert unseen["color"] and unseen["color"] >> 24 == 0
    assert (default["color"], default["specular"]) == (WHITE, 0)


@pytest.mark.parametrize("place", ["view", "uri", "file"])
def test_a_gltf_texture_comes_with_its_sampler_its_set_and_its_transform(place):
    gltf, uvs = Gltf(), np.array([[0, 0], [1, 0.2], [0.4, 1]])
    write("skins/A b.png", picture())
    gltf.add("images", **{"view": {"bufferView": gltf.view(picture()), "mimeType": "image/png"},
                          "uri": {"uri": "data:image/png;base64," + base64.b64encode(picture()).decode()},
                          "file": {"uri": "skins/A%20b.png"}}[place])
    gltf.add("textures", source=0, sampler=gltf.add("samplers", wrapS=33071, wrapT=33648, magFilter=9728))
    change = {"KHR_texture_transform": {"offset": [0.5, 0.25], "rotation": 0.5, "scale": [2, 3]}}
    gltf.triangle({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1, "extensions": change}},
                   "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 1, 1]},
                  TEXCOORD_0=gltf.accessor(uvs * 9), TEXCOORD_1=gltf.accessor(uvs, 5123, True))
    part, = dump(gltf.save(Path("a.gltf")))["parts"]
    assert part["material"]["texture"] == {"size": [2, 2], "wrap": [1, 2], "nearest": True, "texels": FOUR}
    assert part["material"]["emissive_texture"] == part["material"]["texture"]
    c, s = np.cos(0.5), np.sin(0.5)
    assert np.allclose(part["uvs"], (uvs * [2, 3]) @ [[c, -s], [s, c]] + [0.5, 0.25], atol=1e-4)


@pytest.mark.parametrize("width, kind", [(3, 5126), (4, 5126), (3, 5121), (4, 5123)])
def test_vertex_colours_of_each_type_are_read(width, kind):
    gltf, colors = Gltf(), np.array([[1, 0, 0, 1], [0, 1, 0, 0.2], [0, 0, 1, 1]])
    gltf.triangle({"alphaMode": "BLEND"}, COLOR_0=gltf.accessor(colors[:, :width], kind, kind != 5126))
    assert dump(gltf.save(Path("a.glb")))["parts"][0]["colors"] == [RED, GREEN if width == 3 else 0x3300ff00, BLUE]


def test_an_opaque_material_ignores_the_alpha_of_its_texture_and_its_vertices():
    gltf = Gltf()
    gltf.add("images", bufferView=gltf.view(picture(colors=[0x40ff0000] * 4, mode="RGBA")))
    gltf.add("textures", source=0)
    for mode in ("OPAQUE", "BLEND"):
        gltf.triangle({"alphaMode": mode, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}},
                      COLOR_0=gltf.accessor([[1, 1, 1, 0.2]] * 3))
    parts = dump(gltf.save(Path("a.glb")))["parts"]
    assert [(part["material"]["texture"]["texels"][0], part["colors"][0]) for part in parts] == [
        (RED, WHITE), (0x40400000, 0x33ffffff)]


def test_vertices_that_are_all_transparent_stay_so():
    gltf = Gltf()
    shared = gltf.accessor([[1, 0, 0, 0]] * 3)
    for _ in range(2):
        gltf.triangle({"alphaMode": "MASK"}, COLOR_0=shared)
    assert [part["colors"] for part in dump(gltf.save(Path("a.glb")))["parts"]] == [[0x00ff0000] * 3] * 2


def test_a_whole_number_may_be_written_with_a_point():
    gltf = random_creature(0)
    path = gltf.save(Path("a.gltf"))
    clean = dump(path, "a", 0.3)
    assert dump(write(path, json.dumps(json.loads(path.read_text(), parse_int=float))), "a", 0.3) == clean


def test_a_primitive_with_no_positions_is_skipped():
    gltf = Gltf()
    gltf.triangle()
    gltf.triangle()
    for mesh, place in zip(gltf.json["meshes"], [slice(0, 0), slice(0, 1)]):
        mesh["primitives"][place] = [{"attributes": {"NORMAL": 0}}]
    assert len(corners(dump(gltf.save(Path("a.glb"))))) == 3


@pytest.mark.parametrize("mode, points", [(5, [[0, 0], [1, 0], [0, 1], [1, 1], [0, 2]]),
                                          (6, [[0, 0], [1, 0], [1, 1], [0, 1], [-1, 1]])])
def test_each_triangle_of_a_strip_or_a_fan_faces_the_same_way(mode, points):
    gltf = Gltf()
    gltf.triangle(POSITION=gltf.accessor([[*point, 0] for point in points]))
    gltf.json["meshes"][0]["primitives"][0]["mode"] = mode
    assert corners(dump(gltf.save(Path("a.glb"))), "normals").tolist() == [[0, 0, 1]] * 9


def test_a_sparse_accessor_replaces_the_items_that_it_lists():
    gltf = Gltf()
    gltf.triangle()
    gltf.json["accessors"][0]["sparse"] = {
        "count": 1, "indices": {"bufferView": gltf.view(b"\2"), "componentType": 5121},
        "values": {"bufferView": gltf.view(struct.pack("<3f", 0, 7, 0))}}
    assert corners(dump(gltf.save(Path("a.glb")))).tolist() == [[0, 0, 0], [1, 0, 0], [0, 7, 0]]


def test_lights_and_marks_are_found_on_their_nodes():
    gltf = Gltf()
    gltf.triangle()
    gltf.json["extensions"] = {"KHR_lights_punctual": {"lights": [
        {"type": "spot", "color": [1, 0, 0], "intensity": 1.5, "range": 7,
         "spot": {"innerConeAngle": 0.3, "outerConeAngle": 0.4}}]}}
    for x in (1, 2):
        gltf.add("nodes", name="lampe à gaz", translation=[x, 3, 0], rotation=[-0.5**0.5, 0, 0, 0.5**0.5],
                 extensions={"KHR_lights_punctual": {"light": 0}})
    lamps = [node for node in dump(gltf.save(Path("a.glb")))["nodes"] if node["light"]]
    assert [(node["name"], node["light"]["at"]) for node in lamps] == [("lampe à gaz", [x, 3, 0]) for x in (1, 2)]
    light = lamps[0]["light"]
    assert (light["kind"], light["color"], light["strength"], light["range"]) == (1, RED, 1.5, 7)
    assert np.allclose([*light["direction"], light["spread"], light["softness"]], [0, -1, 0, 0.8, 0.25], atol=1e-6)


def doubling(gltf):
    for node in range(40):
        gltf.add("nodes", children=[node, node])


def chain(gltf):
    for node in range(1100):
        gltf.add("nodes", children=[node])


def crowd(gltf):
    gltf.json["meshes"][0]["primitives"][0]["indices"] = gltf.accessor([0, 1, 2] * 2100, 5121)
    gltf.json["nodes"] *= 2000


def centipede(gltf):
    count = 4097
    joints = [gltf.add("nodes") for _ in range(count)]
    gltf.json["nodes"][0]["skin"] = gltf.add("skins", joints=joints)
    gltf.json["meshes"][0]["primitives"][0]["attributes"] = {
        "POSITION": gltf.accessor([[0, 0, 0], [1, 0, 0], [0, 1, 0]] * count),
        "JOINTS_0": gltf.accessor([[i // 3, 0, 0, 0] for i in range(3 * count)], 5123),
        "WEIGHTS_0": gltf.accessor([[1, 0, 0, 0]] * 3 * count)}


def restless(gltf):
    sampler = {"input": gltf.accessor(range(4096)), "output": gltf.accessor([[0, 0, 0]] * 4096)}
    gltf.add("animations", samplers=[sampler], channels=[{"sampler": 0, "target": {"node": 0, "path": "scale"}}] * 4097)


@pytest.mark.parametrize("spoil, cause", [
    (doubling, "has another parent"),
    (chain, "more than 1024 deep"),
    (crowd, "more than 4194304 triangles"),
    (centipede, "more than 4096 joints"),
    (restless, "more than 16777216 keys"),
    (lambda g: g.json["nodes"].extend([{}] * 65536), "more than 65536 nodes"),
    (lambda g: g.json.update(materials=[{}] * 65537), "more than 65536 materials"),
    (lambda g: g.json["accessors"][0].update(count=2**32 - 1), "which is the limit"),
    (lambda g: g.json["accessors"][0].update(count=6), "accessor 0 is missing, or does not fit"),
    (lambda g: g.json["bufferViews"][0].update(byteOffset=-4), "accessor 0 is missing, or does not fit"),
    (lambda g: g.json["meshes"][0]["primitives"][0].update(indices=g.accessor([0, 1, 3], 5121)), "names vertices"),
    (lambda g: g.json["nodes"][0].update(mesh=5), "is damaged"),
    (lambda g: g.json["nodes"][0].update(children=[0]), "has no triangles"),
    (lambda g: g.json["nodes"][0].update(name="far", scale=[1.001e12, 1, 1]), 'node "far" has a number'),
    (lambda g: g.json.update(extensionsRequired=["EXT_meshopt_compression"]), "needs the extension EXT_meshopt"),
])
def test_a_gltf_that_is_wrong_or_past_a_limit_is_refused(spoil, cause):
    gltf = Gltf()
    gltf.triangle()
    spoil(gltf)
    assert cause in refusal(gltf.save(Path("a.glb")))


def test_a_file_or_a_buffer_that_is_cut_short_or_gone_is_named():
    whole = random_creature(0).save(Path("a.glb")).read_bytes()
    assert f"is cut short: it has 500 of its {len(whole)} bytes" in refusal(write("a.glb", whole[:500]))
    path = random_creature(0).save(Path("a.gltf"), outside="a.bin")
    os.truncate("a.bin", 100)
    assert "(a.bin) is cut short" in refusal(path)
    os.remove("a.bin")
    assert 'buffer "a.bin" not found' in refusal(path)
    os.truncate(path, 257 << 20)
    assert "larger than the limit of 256 MiB" in refusal(path)


# OBJ, DirectX and 3DS


def test_normals_that_are_missing_are_smooth_round_a_pipe_and_sharp_on_a_cube():
    cube = dump(write("cube.obj", CUBE))
    assert cube["parts"][0]["vertices"] == 24
    assert (abs(corners(cube, "normals")).max(1) == 1).all()
    assert ((corners(cube, "normals") * corners(cube)).sum(1) == 1).all()
    angles = np.arange(12) * np.pi / 6
    pipe = dump(write("pipe.obj", "".join(f"v {np.cos(a)} {np.sin(a)} {z}\n" for a in angles for z in (0, 1))
                      + "".join(f"f {i + 1} {(i + 2) % 24 + 1} {(i + 2) % 24 + 2} {i + 2}\n" for i in range(0, 24, 2))))
    assert pipe["parts"][0]["vertices"] == 24
    assert np.allclose(corners(pipe, "normals"), corners(pipe) * [1, 1, 0], atol=0.1)


@pytest.mark.parametrize("change", [
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", " \t\n\n\t "),
    lambda text: text.replace("\n", " # a note\n"),
    lambda text: text.replace(" ", " \\\r\n  "),
    lambda text: text.replace(" ", "\t"),
    lambda text: text.rstrip(),
])
def test_an_obj_and_its_mtl_may_be_saved_in_any_way(change):
    write("four.png", picture())
    path = textured_square("Kd 1 0.5 0\nd 0.5\nKs 1 1 1\nNs 50\nKe 0 0 1\nmap_Kd -clamp on four.png\n")
    clean = dump(path)
    material = clean["parts"][0]["material"]
    assert [material[key] for key in ("color", "specular", "shininess", "emissive")] == [0x80ff8000, WHITE, 50, BLUE]
    assert material["texture"]["wrap"] == [1, 1]
    for file in (path, Path("square.mtl")):
        write(file, change(file.read_text()))
    assert dump(path) == clean


@pytest.mark.parametrize("line", ["v .5 0 -.25", "v 0.5 .0 -0.25 1", "v 0.5 0 -0.25 1 1 1 1"])
def test_no_way_of_writing_a_vertex_renumbers_the_others(line):
    path = write("a.obj", f"{line}\nv 1 0 0\nv 0 1 0\nv 9 9 9\nvt .5\nf 1/1 2/1 3/1\n")
    part, = dump(path)["parts"]
    assert part["positions"] == [[0.5, 0, -0.25], [1, 0, 0], [0, 1, 0]] and part["uvs"] == [[0.5, 1]] * 3
    assert 'a "v" line has too few numbers' in refusal(write(path, "v 1 2\n" + SQUARE))
    assert 'a "v" line has "x" for a number' in refusal(write(path, "v 1 x 3\n" + SQUARE))


@pytest.mark.parametrize("name", [r".\art\Four skin.png", "ART/FOUR SKIN.PNG", '"art/Four skin.png"',
                                  r"C:\My Models\beside.png", "/home/someone/beside.png"])
def test_a_texture_is_found_from_the_file_that_names_it_as_windows_would(name):
    """F1, F6"""
    write("model/Paint/art/Four skin.png", picture())
    write("model/Paint/beside.png", picture())
    write("model/Paint/my paint.mtl", f"newmtl Material #25\nmap_Kd {name}\n")
    path = write("model/a.OBJ", "mtllib paint\\My Paint.mtl\nusemtl Material #25\n" + SQUARE)
    material, = materials(path)
    assert (material["name"], material["color"], material["texture"]["texels"]) == ("Material #25", WHITE, FOUR)


@pytest.mark.parametrize("kind, mode, options", [
    ("BMP", "RGB", {}), ("BMP", "P", {}), ("TGA", "RGB", {}), ("TGA", "P", {}),
    ("TGA", "RGBA", {"rle": True}), ("TGA", "RGB", {"orientation": 1}),
])
def test_bmp_and_tga_textures_are_read_whole_or_not_at_all(kind, mode, options):
    write("four.png", picture(kind, mode=mode, **options))
    assert materials(textured_square())[0]["texture"]["texels"] == FOUR
    Image.effect_noise((40, 40), 50).convert(mode).save(file := io.BytesIO(), kind, **options)
    for lost in (50, 700):
        write("four.png", file.getvalue()[:-lost])
        assert "texture four.png: is damaged or cut short" in refusal("square.obj")


def test_an_mtl_can_scale_and_move_a_texture_and_cut_holes_in_it():
    write("four.png", picture())
    write("holes.png", picture(colors=[WHITE, 0xff000000, WHITE, WHITE]))
    part, = dump(textured_square("Kd 0 0 0\nTr 1\nmap_Kd -s 2 3 -o 0.5 0 0 four.png\nmap_d holes.png\n"))["parts"]
    assert part["uvs"] == [[2 * x + 0.5, 1 - 3 * y] for x, y, _ in part["positions"]]
    material = part["material"]
    assert (material["color"], material["cutoff"], material["texture"]["texels"]) == (WHITE, 0.5, [RED, 0, BLUE, WHITE])


def test_an_obj_that_was_renamed_with_its_mtl_still_finds_it():
    textured_square("Kd 1 0 0\n").rename("new.obj")
    os.rename("square.mtl", "new.mtl")
    assert materials("new.obj")[0]["color"] == RED


def test_a_material_that_the_mtl_lacks_is_named():
    assert not run(DUMP, textured_square("")).stderr
    write("square.mtl", "")
    assert 'square.obj: material "cloth" is not in its MTL' in run(DUMP, "square.obj").stderr


def test_a_texture_that_is_missing_or_unreadable_is_named():
    assert refusal(textured_square()) == 'square.obj: texture "four.png" not found (looked in ./).\n'
    write("four.png", picture()[:40])
    assert "square.obj: texture four.png: " in refusal("square.obj")
    write("four.png", picture("GIF"))
    assert "texture four.png: is not a PNG, JPEG, BMP or TGA image" in refusal("square.obj")
    os.remove("four.png")
    os.mkfifo("four.png")
    assert "texture four.png: is a pipe" in refusal("square.obj")


@pytest.mark.parametrize("start, newline", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_a_directx_mesh_gets_the_materials_that_it_names(start, newline):
    paints = "".join(f"Material {name} {{ {color};1;; 0; 0;0;0;; 0;0;0;; }}\n"
                     for name, color in [("red", "1;0;0"), ("green", "0;1;0"), ("blue", "0;0;1")])
    frames = "".join(f"Frame on_{name} {{ Mesh {{ 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; // {{\n"
                     f"MeshMaterialList {{ 1; 1; 0;; {{{name}}} }} }} }}\n" for name in ("blue", "red", "green"))
    found = materials(write("a.x", f"{start}xof 0303txt 0032\n{paints}{frames}".replace("\n", newline)))
    assert [(m["name"], m["color"]) for m in found] == [("blue", BLUE), ("red", RED), ("green", GREEN)]


def test_a_small_file_that_claims_a_billion_vertices_is_refused():
    path = write("a.x", "xof 0303txt 0032\nMesh { 1000000000; 0;0;0;; }\n")
    assert "far more memory than its size allows" in refusal(path)


def chunk(kind, *parts):
    return struct.pack("<HI", kind, 6 + sum(map(len, parts))) + b"".join(parts)


def test_a_3ds_model_stands_up_and_finds_its_texture_in_capitals():
    write("four.tga", picture("TGA"))
    paint = chunk(0xafff, chunk(0xa000, b"paint\0"), chunk(0xa020, chunk(0x11, b"\x20\x20\x20")),
                  chunk(0xa081), chunk(0xa200, chunk(0xa300, b"FOUR.TGA\0")))
    mesh = chunk(0x4100, chunk(0x4110, struct.pack("<H9f", 3, 0, 0, 0, 1, 0, 0, 0, 0, 2)),
                 chunk(0x4140, struct.pack("<H6f", 3, 0, 0, 1, 0, 0, 1)),
                 chunk(0x4120, struct.pack("<5H", 1, 0, 1, 2, 0), chunk(0x4130, b"paint\0\1\0\0\0")))
    whole = chunk(0x4d4d, chunk(2, b"\3\0\0\0"), chunk(0x3d3d, paint, chunk(0x4000, b"sail\0", mesh)))
    part, = dump(write("with no ending", whole))["parts"]
    assert part["positions"] == [[0, 0, 0], [1, 0, 0], [0, 2, 0]]
    assert part["uvs"] == [[0, 1], [1, 1], [0, 0]]
    material = part["material"]
    assert (material["color"], material["two_sided"], material["texture"]["texels"]) == (WHITE, True, FOUR)
    assert "is cut short" in refusal(write("a.3ds", whole[:-9]))


# tearless render


def pixels(path="out.png"):
    return np.array(Image.open(path).convert("RGBA"), int)


def render(path, *flags):
    run(TEARLESS, "render", path, "out.png", "--size", "160x120", *flags)
    return pixels()


def assert_framed(image):
    rows, columns = np.nonzero(image[..., 3])
    height, width = image.shape[:2]
    assert 0 < rows.min() and rows.max() < height - 1 and 0 < columns.min() and columns.max() < width - 1
    assert max(np.ptp(rows) / height, np.ptp(columns) / width) > 0.65


@pytest.mark.parametrize("scale, size", [(1, "160x120"), (1e-5, "90x200"), (1e7, "300x60")])
def test_a_bare_cube_of_any_size_is_framed_and_shows_three_shades(scale, size):
    text = re.sub(r"(?m)^v (.*)", lambda m: "v " + " ".join(f"{(int(n) + 5) * scale:.9f}" for n in m[1].split()), CUBE)
    image = render(write("cube.obj", text), "--size", size)
    assert_framed(image)
    shades = np.unique(image[image[..., 3] == 255][:, 1])
    assert len(shades) == 3 and shades.min() > 70 and np.diff(shades).min() > 8


def test_a_texture_is_the_right_way_up_and_round():
    write("four.png", picture())
    image = render(textured_square("map_Kd -clamp on four.png\n"), "--turn", "0", "--tilt", "0")
    lit = [(image[y, x, :3] > 100).tolist() for y in (20, 100) for x in (40, 120)]
    assert lit == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_mirrored_node_still_shows_its_front():
    gltf = Gltf()
    gltf.triangle()
    plain = render(gltf.save(Path("a.glb")), "--turn", "0", "--tilt", "0")
    gltf.json["nodes"][0]["scale"] = [-1, 1, 1]
    mirrored = render(gltf.save(Path("a.glb")), "--turn", "0", "--tilt", "0")
    assert (abs(mirrored[:, ::-1] - plain).max(2) > 1).mean() < 0.01 < plain[..., 3].mean()


@needs_public
def test_the_fox_is_drawn_as_a_rigid_copy_of_its_pose_would_be():
    gltf = Gltf.from_glb(PUBLIC / "Fox.glb")
    stances = gltf.stances(2, 0.4)
    gltf.json["animations"] = []
    for node, stance in zip(gltf.json["nodes"], stances):
        node.update({path: value.tolist() for path, value in stance.items()})
    skinned = render(gltf.save(Path("skinned.glb")))
    attributes = gltf.json["meshes"][0]["primitives"][0]["attributes"]
    attributes["POSITION"] = gltf.accessor(gltf.corners(stances))
    del gltf.json["nodes"][1]["skin"]
    rigid = render(gltf.save(Path("rigid.glb")))
    assert (skinned[..., 3] != rigid[..., 3]).sum() < 5
    assert abs(skinned - rigid)[rigid[..., 3] > 0].mean() < 4


@needs_public
@pytest.mark.parametrize("name, triangles", [
    ("Fox.glb", 576), ("alien.glb", 292), ("cakeBirthday.glb", 1332), ("spider.obj", 1368),
    ("test.x", 12), ("Testwuson.X", 3732), ("fels.3ds", 768), ("RotatingCube.3DS", 12),
])
def test_each_public_model_is_whole_framed_and_lit(name, triangles):
    assert len(corners(dump(PUBLIC / name))) == 3 * triangles
    image = render(PUBLIC / name)
    assert_framed(image)
    assert image[image[..., 3] > 0][:, :3].max(1).mean() > 30


def test_render_does_without_a_texture_only_if_told_to():
    message = run(TEARLESS, "render", textured_square(), "out.png", status=1).stderr
    assert '"four.png" not found' in message and "--allow-missing" in message and not Path("out.png").exists()
    assert '"four.png" not found' in run(TEARLESS, "render", "square.obj", "out.png", "--allow-missing").stderr
    assert_framed(pixels())


@pytest.mark.parametrize("words, status, cause", [
    ("render a.glb out.png --size 0x5", 2, "--size takes WxH"),
    ("render a.glb out.png --turn nan", 2, "--turn takes degrees"),
    ("render a.glb out.png --time 1", 2, "--time needs"),
    ("render a.glb out.png --clip c", 1, 'a.glb: the model has no clip "c". It has "a", "b".'),
    ("render a.glb a.glb", 1, "would be lost"),
    ("render four.png out.png --clip a", 2, 'only a model takes "--clip"'),
    ("view four.png --tilt 3", 2, 'only a model takes "--tilt"'),
    ("view a.glb --tilt 91", 2, "--tilt takes degrees from -90 to 90"),
    ("view gone.glb --backend kms --device /nonexistent", 1, "gone.glb: cannot be opened"),
])
def test_a_wrong_command_says_what_is_wrong(words, status, cause):
    random_creature(0).save(Path("a.glb"))
    write("four.png", picture())
    assert cause in run(TEARLESS, *words.split(), status=status).stderr


def test_the_installed_command_draws_a_model_and_does_not_link_assimp(prefix):
    assert "assimp" not in run("ldd", prefix / "bin/tearless").stdout
    run(prefix / "bin/tearless", "render", write("cube.obj", CUBE), "out.png")
    assert pixels().shape == (768, 1024, 4)


# tearless view


def view(path, replay="", *flags, frames=40):
    """The last frame, without its caption."""
    write("in.replay", replay + "\n")
    run(TEARLESS, "view", path, "--mode", "240x180", "--replay", "in.replay", "--frames", frames,
               "--background", "000000", "--screenshot", "seen.png", *flags)
    return pixels("seen.png")[:150]


def rendered(path, *flags):
    return render(path, "--size", "240x180", "--background", "000000", *flags)[:150]


def are_alike(a, b):
    return (abs(a - b).max(2) > 3).mean() < 0.002


@pytest.mark.parametrize("replay", ["2 drag 100 100 to 136 109", "2 swipe 100 100 to 136 109",
                                    "2 key right for 20\n25 key down for 5",
                                    "2 pad 0 left-stick-right 1 for 20\n25 pad 0 dpad-down for 5"])
def test_view_orbits_by_mouse_touch_keys_and_pad(replay):
    """A pixel is a degree here. From the opposite side, the cube is framed just the same."""
    path = write("cube.obj", CUBE)
    flags = "--turn", "18", "--tilt", "-4.5"
    assert are_alike(view(path, replay, *flags), rendered(path, "--turn", "-18", "--tilt", "4.5"))
    assert are_alike(view(path, replay + "\n35 text 0", *flags), rendered(path, *flags))


@pytest.mark.parametrize("replay", [
    "2 drag 100 100 to 100 100\n20 mouse right down\n22 mouse move 82 100",
    "2 key left-shift down\n3 key left for 10", "2 pad 0 right-stick-left 1 for 10",
    "2 finger 0 down 48 90\n2 finger 1 down 92 90\n5 finger 0 move 30 90\n5 finger 1 move 74 90",
])
def test_view_slides_a_model_as_far_as_the_hand_goes(replay):
    path, flags = textured_square(""), ("--turn", "0", "--tilt", "0")
    left = [np.nonzero(image[:100, :, 1])[1].min() for image in (view(path, replay, *flags), rendered(path, *flags))]
    assert left[1] - left[0] == 18


@pytest.mark.parametrize("replay", [
    "2 wheel down\n3 wheel down", "2 text -\n3 text -", "2 pad 0 left-trigger 1 for 20",
    "2 finger 0 down 48 90\n2 finger 1 down 192 90\n5 finger 0 move 70 90\n5 finger 1 move 170 90",
])
def test_view_zooms_by_wheel_keys_pad_and_pinch(replay):
    path = write("cube.obj", CUBE)
    widths = [np.ptp(np.nonzero(image[..., 1])[1]) for image in (view(path, replay), rendered(path))]
    assert widths[0] / widths[1] == pytest.approx(1 / 1.44, abs=0.03)


def test_view_plays_the_clip_that_is_chosen():
    path = random_creature(0).save(Path("a.glb"))
    assert are_alike(view(path), rendered(path))
    assert are_alike(view(path, "", "--clip", "b", frames=30), rendered(path, "--clip", "b", "--time", "0.5"))
    assert are_alike(view(path, "15 key space", "--clip", "b"), rendered(path, "--clip", "b", "--time", "0.25"))
    for replay in ("0 key tab\n10 key tab", "0 tap 5 5\n9 tap 5 5", "10 pad 0 left-shoulder"):
        assert are_alike(view(path, replay + "\n35 text 0"), rendered(path, "--clip", "b", "--time", "0.5"))


def test_view_makes_no_flips_while_nothing_moves():
    path = random_creature(0).save(Path("a.glb"))

    def flips(*flags):
        stats = run(TEARLESS, "view", path, "--mode", "240x180", "--frames", 30, "--stats", *flags).stderr
        return int(re.search(r"flips=(\d+)", stats)[1])

    assert flips() < 5 and flips("--clip", "a") > 20


def test_view_reads_a_model_again_when_one_of_its_files_changes():
    write("four.png", picture())
    command = [TEARLESS, "view", textured_square(), "--watch", "--mode", "640x480", "--screenshot", "seen.png"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, bufsize=0) as viewer:
        def change_until(path, content, words):
            for _ in range(60):
                write(path, content)
                if select.select([viewer.stderr], [], [], 0.5)[0] and words in viewer.stderr.readline():
                    return
            pytest.fail(f"it never said {words}")

        try:
            change_until("four.png", picture(colors=[GREEN] * 4), b"reloaded square.obj")
            change_until("square.obj", "f 1 2 3\n", b"square.obj: is damaged")
        finally:
            viewer.terminate()
    red, green, blue, _ = pixels("seen.png")[270, 320]
    assert green > 100 and red == blue == 0
