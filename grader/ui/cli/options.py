"""The options that several commands share."""

from pathlib import Path

import click


def _remember_bank(context: click.Context, _: click.Parameter, root: Path | None) -> None:
    if root:
        context.meta["bank"] = root


bank_option = click.option(
    "--bank",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    expose_value=False,
    callback=_remember_bank,
    help="Use the exercises of this bank.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def named_bank() -> Path | None:
    root: Path | None = click.get_current_context().meta.get("bank")
    return root
