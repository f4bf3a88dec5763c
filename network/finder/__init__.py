"""The finder: a small convolutional network that says where the marks on a page are, and of what kind."""
