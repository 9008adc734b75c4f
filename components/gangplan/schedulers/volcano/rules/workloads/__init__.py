"""Rules about workloads of any kind on Volcano."""
