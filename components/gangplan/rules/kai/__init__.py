"""Rules about KAI's queues, shards and Config."""
