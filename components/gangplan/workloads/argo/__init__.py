"""Argo's Workflow."""
