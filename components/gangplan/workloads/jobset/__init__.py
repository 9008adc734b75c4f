"""JobSet, whose controller makes Jobs from templates."""
