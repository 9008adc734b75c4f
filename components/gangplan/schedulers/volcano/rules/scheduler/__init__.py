"""Rules about the Volcano scheduler: its configuration, its command line and the chart values behind both."""
