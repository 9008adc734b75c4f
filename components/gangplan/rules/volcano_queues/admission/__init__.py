"""What Volcano's webhook refuses in a Queue. These rules, and no others, have ids that start with `queue-`."""
