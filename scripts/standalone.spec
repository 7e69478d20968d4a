"""What PyInstaller builds. build_standalone.py runs it, where the tracker is installed."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from tracker import __version__
from tracker.cli.desktop.program import FILE_TYPES, NAME
from tracker.resources import RESOURCES

IDENTIFIER = "app.combat-tracker"

icon = str(Path(workpath, "icon.png"))  # PyInstaller makes each system's own format of it.
reader = QImageReader(str(RESOURCES / "icon.svg"))
reader.setScaledSize(QSize(1024, 1024))
if not reader.read().save(icon):
    sys.exit(f"The icon could not be drawn: {reader.errorString()}")

launcher = Path(workpath, "launcher.py")
launcher.write_text("import sys\nfrom tracker.__main__ import main\nsys.exit(main())\n")
found = Analysis([str(launcher)], datas=collect_data_files("tracker"))
modules = PYZ(found.pure)


def program(name, **options):
    return EXE(modules, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    # A Windows program either has a console or cannot print to one, so there is one of each.
    programs = [
        program(NAME, console=False, icon=icon),
        program("combat-tracker", hide_console="hide-early", icon=icon),
    ]
else:
    programs = [program("combat-tracker", console=sys.platform != "darwin")]

folder = COLLECT(*programs, found.binaries, found.datas, name="combat-tracker", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon,
        bundle_identifier=IDENTIFIER,
        version=__version__,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"{NAME} {kind}",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"{IDENTIFIER}.{kind}"],
                }
                for kind in FILE_TYPES
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"{IDENTIFIER}.{kind}",
                    "UTTypeDescription": f"{NAME} {kind}",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": [kind]},
                }
                for kind in FILE_TYPES
            ],
        },
    )
