"""Rules about KAI's queues, shards, Topologies and workloads."""
