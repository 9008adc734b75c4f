"""The Spark operator's SparkApplication."""
