"""`gangplan rules`"""

import click

from gangplan.cli.options import format_option, known_rule
from gangplan.cli.outcome import show
from gangplan.findings import Rule


@click.command()
@click.argument("rule", metavar="[ID]", required=False, type=known_rule)
@format_option("text", "json", "markdown", help="markdown: the reference page.")
def rules(rule: Rule | None, form: str) -> None:
    """List the rules, or explain one with its examples.

    \b
    Examples:
      gangplan rules
      gangplan rules queue-parent-cycle
      gangplan rules --format json | jq -r '.rules[].id'
    """
    from gangplan.reporting import rule_pages
    from gangplan.reporting.rulebook import all_rules

    if form == "json":
        show(rule_pages.as_json([rule] if rule else all_rules()))
    elif form == "markdown":
        show(rule_pages.as_markdown_section(rule) if rule else rule_pages.as_markdown(all_rules()))
    else:
        show(rule_pages.as_explanation(rule) if rule else rule_pages.as_list(all_rules()))
