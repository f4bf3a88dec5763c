"""Shows the pages under docs/ without a browser or a connection, and runs the lessons from them."""
