"""Kept reviews: their queue, their storage and who may see them."""
