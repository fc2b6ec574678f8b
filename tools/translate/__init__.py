"""Keep each translation in step with its English."""
