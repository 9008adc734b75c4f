"""All that gangplan knows of Volcano."""
