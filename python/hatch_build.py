"""Builds the Java engine, and copies it into the package."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EngineHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        engine = Path(self.root, "src", "assay", "engine")
        if Path(self.root, "PKG-INFO").exists():
            return  # This is a source distribution, which already holds the engine.
        jars = Path(os.environ.get("ASSAY_JARS") or build(checkout))
        if not (jars / "assay.jar").is_file():
            raise SystemExit(f"ASSAY_JARS names {jars}, which has no assay.jar. Give the absolute path of cli/target.")
        shutil.rmtree(engine, ignore_errors=True)
        (engine / "lib").mkdir(parents=True)
        for name in ["assay.jar", *libraries(jars / "assay.jar")]:
            shutil.copyfile(jars / name, engine / name)
        shutil.copyfile(checkout / "config" / "java-options", engine / "java-options")
        shutil.copytree(checkout / "config" / "warm-up", engine / "warm-up")


def build(checkout: Path) -> Path:
    maven = shutil.which("mvn")
    if maven is None:
        raise SystemExit(
            "Building Assay from its source needs Maven 3.8 or later ('mvn') and a JDK of version 17 or later. "
            "Install them, or install a wheel that was built elsewhere, which needs neither."
        )
    command = [maven, "-B", "-q", "-Dassay.launcher=true", "-Dmaven.test.skip=true", "package"]
    if subprocess.run(command, cwd=checkout, stdin=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit("Maven could not build Assay, and its log is above. It needs a JDK of version 17 or later.")
    return checkout / "cli" / "target"


def libraries(jar: Path) -> list[str]:
    """Reads the jar's class path, because its lib folder may also hold what earlier builds left."""
    with zipfile.ZipFile(jar) as archive:
        manifest = archive.read("META-INF/MANIFEST.MF").decode().replace("\r\n ", "")
    return manifest.partition("Class-Path: ")[2].splitlines()[0].split()
