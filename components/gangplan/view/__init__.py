"""A typed, tolerant view of Kubernetes objects. It does not matter here whether a spec or a person wrote them."""
