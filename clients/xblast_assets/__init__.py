"""Data only: the images, the sounds and the web page."""
