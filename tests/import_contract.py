"""A contract for import-linter, whose own can name what is forbidden but not what is allowed."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class OnlyDependsOn(Contract):
    """Nothing is imported but the standard library and the `allowed` packages."""

    allowed = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        known = {*sys.stdlib_module_names, *self.session_options["root_packages"], *self.allowed}
        imports = [
            (importer, module)
            for module in sorted(graph.modules)
            if module.partition(".")[0] not in known
            for importer in sorted(graph.find_modules_that_directly_import(module))
        ]
        return ContractCheck(kept=not imports, metadata={"imports": imports})

    def render_broken_contract(self, check):
        for importer, module in check.metadata["imports"]:
            output.print_error(f"{importer} imports {module}")
