"""Grove's PodCliqueSet: replicas of several cliques of pods."""
