"""Holds each function's LLVM IR, and links a function with all that it calls."""

from __future__ import annotations

from typing import Any

from llvmlite import binding as llvm
from numba.core import cgutils, codegen
from numba.core.runtime import rtsys


class TranslationUnit(codegen.CodeLibrary):  # type: ignore[misc]
    """One function's IR, not optimised, and the libraries that hold what it calls."""

    def __init__(self, generator: Any, name: str) -> None:
        super().__init__(generator, name)
        self.assembly: list[str] = []
        self.callees: dict[Any, None] = {}

    def link_into(self, module: Any, linked: set[Any]) -> None:
        """Add this unit and its callees to a module, but for those that are `linked` already."""
        units: list[Any] = []
        self._collect(units, linked)
        own = [each for each in units if isinstance(each, TranslationUnit)]
        if assemblies := [assembly for each in own for assembly in each.assembly]:
            module.link_in(_merged(assemblies))
        for each in units:  # numba's own, such as `min`. The linker drops what nothing calls yet.
            if not isinstance(each, TranslationUnit):
                module.link_in(each._get_module_for_linking(), preserve=True)

    def _collect(self, units: list[Any], linked: set[Any]) -> None:
        if self not in linked:
            linked.add(self)
            units.append(self)
            for callee in self.callees:
                if isinstance(callee, TranslationUnit):
                    callee._collect(units, linked)
                elif callee is not rtsys.library and callee not in units:
                    units.append(callee)

    def empty_module(self) -> Any:
        """A new LLVM module with numba's target and data layout."""
        return llvm.parse_assembly(str(self.codegen._create_empty_module(self.name)))

    # What follows is what numba asks of a library.

    def add_ir_module(self, module: Any) -> None:
        self.assembly.append(cgutils.normalize_ir_text(str(module)))

    def add_linking_library(self, library: Any) -> None:
        self.callees[library] = None

    def finalize(self) -> None:
        self._finalized = True

    def get_llvm_str(self) -> str:
        return "\n".join(self.assembly)

    def get_function(self, name: str) -> Any:
        raise NotImplementedError

    def get_asm_str(self) -> str:
        raise NotImplementedError

    def _get_module_for_linking(self) -> Any:
        """The linked module, for a function of numba's own that is handed ours, as `map` is."""
        module = self.empty_module()
        self.link_into(module, set())
        allow_duplicates(module)
        return module


def _merged(assemblies: list[str]) -> Any:
    """Link modules by halves. Each link reads its whole destination, so in turn they take O(n²)."""
    if len(assemblies) == 1:
        return llvm.parse_assembly(assemblies[0])
    half = len(assemblies) // 2
    module = _merged(assemblies[:half])
    module.link_in(_merged(assemblies[half:]))
    return module


def allow_duplicates(module: Any) -> None:
    """Let other modules define the same functions as this one."""
    for function in module.functions:
        if function.linkage == llvm.Linkage.external and not function.is_declaration:
            function.linkage = "weak_odr"
