"""Kubernetes' own vocabulary, shared by the compiler that writes objects and the view that reads them."""
