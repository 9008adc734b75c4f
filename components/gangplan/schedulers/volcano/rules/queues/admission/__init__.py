"""What Volcano's webhook refuses in a Queue. The ids of these rules start with `queue-`."""
