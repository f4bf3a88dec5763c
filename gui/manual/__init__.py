"""The pages under docs/, shown with no browser and no connection, and the lessons that run from them."""
