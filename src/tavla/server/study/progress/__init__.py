"""What follows from all of a student's reviews: her trend, her losses, and her stars."""
