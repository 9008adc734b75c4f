"""The forms in which a plan leaves gangplan, other than through Pulumi. After an error, each raises InputError."""
