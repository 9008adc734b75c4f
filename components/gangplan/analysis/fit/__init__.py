"""Whether a gang fits: its pods, the domains that they are held to, and the proofs either way."""
