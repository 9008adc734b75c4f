"""Rules for a cluster that runs several Volcano schedulers, one for each policy."""
