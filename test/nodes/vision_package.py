"""`python vision_package.py FOLDER` builds a small `vision_msgs` there, since no Python registry has one.

It calls rosidl's generators itself and compiles everything at once, which is far quicker than CMake.
"""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy
import rosidl_generator_c
import rosidl_typesupport_c
import rosidl_typesupport_introspection_c
from rosidl_adapter.msg import convert_msg_to_idl
from rosidl_generator_py.generate_py_impl import generate_py
from rosidl_generator_type_description import generate_type_hash
from rosidl_typesupport_fastrtps_c import generate_typesupport_fastrtps_c

from stepgraph.bags.message_types import VISION_FIELDS

NAME, PREFIX = "vision_msgs", Path(sys.prefix)
USED = ("builtin_interfaces", "std_msgs", "geometry_msgs")
SUPPORTS = ["rosidl_typesupport_fastrtps_c", "rosidl_typesupport_introspection_c"]
GENERATORS = {
    "rosidl_generator_type_description": generate_type_hash,
    "rosidl_generator_c": rosidl_generator_c.generate_c,
    "rosidl_typesupport_fastrtps_c": generate_typesupport_fastrtps_c,
    "rosidl_typesupport_introspection_c": rosidl_typesupport_introspection_c.generate_c,
    "rosidl_typesupport_c": lambda file: rosidl_typesupport_c.generate_c(file, SUPPORTS),
    "rosidl_generator_py": lambda file: generate_py(file, ["rosidl_typesupport_c"]),
}


def generate(package):
    (package / "msg").mkdir(parents=True)
    (package / "__init__.py").touch()
    for name, fields in VISION_FIELDS.items():
        (package / f"msg/{name}.msg").write_text(fields.replace(", ", "\n"))
        convert_msg_to_idl(package, NAME, Path(f"msg/{name}.msg"), package / "msg")
    arguments = {
        "package_name": NAME,
        "output_dir": str(package),
        "idl_tuples": [f"{package}:msg/{name}.idl" for name in VISION_FIELDS],
        "include_paths": [f"{used}:{PREFIX}/share/{used}" for used in USED],
        "type_description_tuples": [f"msg/{name}.idl:{package}/msg/{name}.json" for name in VISION_FIELDS],
        "target_dependencies": [],
    }
    for generator, run in GENERATORS.items():
        templates, file = PREFIX / "share" / generator / "resource", package / "arguments.json"
        file.write_text(json.dumps({**arguments, "template_dir": str(templates)}))
        run(str(file))
        for header in templates.glob("*visibility_control.h.in"):
            text = header.read_text().replace("@PROJECT_NAME@", NAME)
            (package / "msg" / header.stem).write_text(text.replace("@PROJECT_NAME_UPPER@", NAME.upper()))


def compile_extension(package):
    apart = list(package.rglob("*__description.c"))  # their static names clash
    for suffix in (".c", ".cpp"):
        sources = sorted(set(package.rglob(f"*{suffix}")) - set(apart))
        (package.parent / f"all{suffix}").write_text("".join(f'#include "{file}"\n' for file in sources))
    folders = [package.parent, PREFIX / "include", *(PREFIX / "include").iterdir()]
    includes = [f"-I{folder}" for folder in (*folders, sysconfig.get_path("include"), numpy.get_include())]
    parts = ("rosidl_generator_c", "rosidl_generator_py", *SUPPORTS)
    needed = [*(f"{used}__{part}" for used in USED for part in parts), *SUPPORTS, "rosidl_typesupport_c"]
    needed += ["rosidl_typesupport_fastrtps_cpp", "fastcdr", "stdc++"]
    inputs = [*includes, "all.c", "all.cpp", *apart, f"-L{PREFIX}/lib", *(f"-l{name}" for name in needed)]
    # ROS opens each type support by its name. The first holds all the code; the rest only load it.
    built = []
    for name in (*(f"lib{NAME}__{support}.so" for support in SUPPORTS), f"{NAME}_s__rosidl_typesupport_c.so"):
        linking = ["-shared", "-fPIC", f"-Wl,--no-as-needed,-soname,{name},-rpath,{package}"]
        command = ["gcc", "-w", *linking, *(built or inputs), "-o", package / name]
        subprocess.run(command, cwd=package.parent, check=True)
        built.append(package / name)


if __name__ == "__main__":
    generate(Path(sys.argv[1], NAME))
    compile_extension(Path(sys.argv[1], NAME))
