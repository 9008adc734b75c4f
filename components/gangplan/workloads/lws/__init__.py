"""LeaderWorkerSet: replicas of one leader and its workers."""
