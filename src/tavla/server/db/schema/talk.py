"""What players say at tables."""
