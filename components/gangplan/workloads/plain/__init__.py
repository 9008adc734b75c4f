"""Kubernetes' own kinds: Pod, Deployment, StatefulSet and Job."""
