"""`gangplan schema`"""

import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of a spec, for completion in editors.

    \b
    Examples:
      gangplan schema > gangplan.schema.json

    \b
    Then start each spec with the path to that file:
      # yaml-language-server: $schema=gangplan.schema.json
    """
    from gangplan.reference.schema import schema_text

    click.echo(schema_text(), nl=False)
