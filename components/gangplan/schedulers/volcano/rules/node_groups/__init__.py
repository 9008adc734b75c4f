"""Rules about the nodes that Volcano's queues may use."""
