"""Rules about workloads of any kind, on any scheduler."""
