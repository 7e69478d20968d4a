"""Imports under TYPE_CHECKING and inside functions count too.

import-linter's `acyclic_siblings` contract would miss a cycle through a package's `__init__.py`.
"""

from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_an_import_cycle():
    graph = grimp.build_graph("tracker", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()  # Raises a CycleError that names the modules.
