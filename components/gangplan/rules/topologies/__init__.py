"""Rules about HyperNodes and KAI Topologies."""
