"""All that gangplan knows of KAI Scheduler."""
