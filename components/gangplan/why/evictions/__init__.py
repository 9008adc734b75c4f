"""Whether a scheduler will evict for a waiting gang, and who could evict a running one."""
