"""LeaderWorkerSets that are refused, that never start, or whose replicas are not the gangs that they seem."""
