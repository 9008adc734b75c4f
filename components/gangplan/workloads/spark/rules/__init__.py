"""What a SparkApplication, or its operator's Deployment, asks for in vain."""
