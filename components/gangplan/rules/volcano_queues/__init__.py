"""Rules about Volcano Queues."""
