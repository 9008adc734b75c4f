"""A spec's queues, topologies and policies as Volcano's objects."""
