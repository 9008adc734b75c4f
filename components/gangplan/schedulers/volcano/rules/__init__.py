"""Rules about Volcano's configuration, queues, HyperNodes and workloads."""
