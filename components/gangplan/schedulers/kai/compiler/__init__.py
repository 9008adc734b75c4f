"""A spec's queues and topologies as KAI's objects."""
