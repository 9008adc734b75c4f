"""Rules about workloads of any kind on KAI."""
