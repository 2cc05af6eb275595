"""A student's reviews, progress and practice: their routes, and the queue of reviews."""
