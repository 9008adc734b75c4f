"""One package for each family of workload kinds."""
