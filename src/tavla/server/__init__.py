"""The web server: one folder for each feature, above the folders that features share."""
