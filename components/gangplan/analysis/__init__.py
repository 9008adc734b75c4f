"""Models of what the schedulers will do with a cluster. The rules, `explain` and `diff` all ask these."""
