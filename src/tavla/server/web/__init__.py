"""What every route shares: authentication, rate limits and middleware."""
